package dev.cinnabar.spring;

import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.coordination.Once;
import java.lang.reflect.Type;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;

/** Carries out {@link Idempotent}. */
final class OnceGuard implements MethodInterceptor {
  private final KeyExpression key;
  private final Once<Object> once;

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
    return once.run(id, () -> runAndUndoOnRollback(call, id));
  }

  private @Nullable Object runAndUndoOnRollback(MethodInvocation call, String id) throws Exception {
    Object result = null;
    try {
      result = call.proceed();
    } catch (Throwable failure) {
      ReflectionUtils.rethrowException(failure);
    }
    CallersTransaction.afterRollback(() -> once.forget(id));
    return result;
  }
}
