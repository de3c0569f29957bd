package dev.cinnabar.spring;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.coordination.LeaseLostException;
import dev.cinnabar.coordination.Once;
import dev.cinnabar.coordination.PendingResult;
import java.lang.reflect.Type;
import java.time.Duration;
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
  private final Cinnabar cinnabar;
  private final String name;
  private final Once<Object> patient;
  private final Once<Object> impatient;
  private final boolean joinsCaller;

  OnceGuard(Idempotent idempotent, BeanMethod method) {
    if (idempotent.key().isBlank()) {
      throw new IllegalArgumentException("the key is empty, so only the first call would ever run");
    }
    key = method.key(idempotent.key());
    cinnabar = method.cinnabar();
    name = method.text(idempotent.name());
    Once.Builder<Object> once =
        Once.builder(
            cinnabar,
            name,
            TypeOf.reflected(resultType(method)),
            method.duration(idempotent.retention()));
    patient = once.maxWait(method.duration(idempotent.maxWait())).build();
    impatient = once.maxWait(Duration.ZERO).build();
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
    var id = new PendingResults.Id(cinnabar, name, key.completeIdOf(call));
    AtomicReference<LeaseLostException> lost = new AtomicReference<>();
    Object result = runOnce(id, () -> proceed(call, lost));
    if (lost.get() != null) {
      throw lost.get();
    }
    return result;
  }

  private @Nullable Object runOnce(PendingResults.Id id, Once.Action<Object, Exception> action)
      throws Exception {
    Once<Object> once = PendingResults.isSuspended(id) ? impatient : patient;
    PendingResults pending = PendingResults.current();
    PendingResult earlier = pending == null ? null : pending.get(id);
    if (earlier != null) {
      return once.repeat(earlier);
    }
    if (pending == null || !joinsCaller) {
      return once.run(id.key(), action);
    }
    return once.run(
        id.key(),
        () -> {
          // Undoings run backwards, so the next run finds those of this one done.
          CallersTransaction.afterRollback(() -> pending.discard(id));
          return action.run();
        },
        result -> pending.add(id, result));
  }

  /**
   * A method that lost its {@link Locked} lease and returned has committed, so it counts as done.
   */
  private static @Nullable Object proceed(
      MethodInvocation call, AtomicReference<LeaseLostException> lost) throws Exception {
    Object result = null;
    try {
      result = call.proceed();
    } catch (LeaseLostException e) {
      result = LockGuard.returnedBy(call).orElseThrow(() -> e).result();
      lost.set(e);
    } catch (Throwable failure) {
      ReflectionUtils.rethrowException(failure);
    }
    return result;
  }
}
