package dev.cinnabar.spring;

import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.coordination.LeaseLostException;
import dev.cinnabar.coordination.Once;
import java.lang.reflect.Type;
import java.util.concurrent.atomic.AtomicReference;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.util.ReflectionUtils;

/** Carries out {@link Idempotent}. */
final class OnceGuard implements MethodInterceptor {
  private final KeyExpression key;
  private final Once<Object> once;
  private final boolean joinsCaller;

  OnceGuard(Idempotent idempotent, BeanMethod method) {
    if (idempotent.key().isBlank()) {
      throw new IllegalArgumentException("the key is empty, so only the first call would ever run");
    }
    key = method.key(idempotent.key());
    once =
        Once.builder(
                method.cinnabar(),
                method.text(idempotent.name()),
                TypeOf.reflected(resultType(method)),
                method.duration(idempotent.retention()))
            .maxWait(method.duration(idempotent.maxWait()))
            .build();
    joinsCaller = joinsCallersTransaction(method);
  }

  /** If not, its work stays when its caller rolls back, and so must its result. */
  private static boolean joinsCallersTransaction(BeanMethod method) {
    TransactionDefinition own =
        new AnnotationTransactionAttributeSource(/* publicMethodsOnly= */ false)
            .getTransactionAttribute(method.method(), method.beanClass());
    return own == null
        || (own.getPropagationBehavior() != TransactionDefinition.PROPAGATION_REQUIRES_NEW
            && own.getPropagationBehavior() != TransactionDefinition.PROPAGATION_NOT_SUPPORTED);
  }

  private static Type resultType(BeanMethod method) {
    Type type = method.resolve(method.method().getGenericReturnType());
    Class<?> raw = ResolvableType.forType(type).toClass();
    if (raw == Object.class || raw.getName().startsWith("org.springframework.http.")) {
      throw new IllegalArgumentException(
          "a %s cannot be read back for a repeat: return the result itself, such as a record"
              .formatted(type.getTypeName()));
    }
    return raw == void.class ? Void.class : type;
  }

  @Override
  public @Nullable Object invoke(MethodInvocation call) throws Exception {
    String id = key.completeIdOf(call);
    AtomicReference<LeaseLostException> lost = new AtomicReference<>();
    Object result = once.run(id, () -> runAndUndoOnRollback(call, id, lost));
    if (lost.get() != null) {
      throw lost.get();
    }
    return result;
  }

  /**
   * A method that lost its {@link Locked} lease and returned has committed, so it counts as done.
   */
  private @Nullable Object runAndUndoOnRollback(
      MethodInvocation call, String id, AtomicReference<LeaseLostException> lost) throws Exception {
    Object result = null;
    try {
      result = call.proceed();
    } catch (LeaseLostException e) {
      result = LockGuard.returnedBy(call).orElseThrow(() -> e).result();
      lost.set(e);
    } catch (Throwable failure) {
      ReflectionUtils.rethrowException(failure);
    }
    if (joinsCaller) {
      CallersTransaction.afterRollback(() -> once.forget(id));
    }
    return result;
  }
}
