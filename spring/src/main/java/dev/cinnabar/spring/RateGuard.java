package dev.cinnabar.spring;

import dev.cinnabar.check.Require;
import dev.cinnabar.coordination.RateLimiter;
import java.time.Duration;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

/** Carries out {@link RateLimited}. */
final class RateGuard implements MethodInterceptor {
  private final String name;
  private final KeyExpression key;
  private final Duration maxWait;
  private final RateLimiter limiter;

  RateGuard(RateLimited limited, BeanMethod method) {
    name = method.text(limited.name());
    key = method.key(limited.key());
    maxWait = Require.notNegative("maxWait", method.duration(limited.maxWait()));
    limiter =
        RateLimiter.of(method.cinnabar(), name, limited.limit(), method.duration(limited.period()));
  }

  @Override
  public @Nullable Object invoke(MethodInvocation call) throws Throwable {
    RateLimiter.Decision decision = limiter.tryAcquire(key.idOf(call), maxWait);
    if (!decision.allowed()) {
      throw new RateLimitedException(name, decision.retryAfter());
    }
    return call.proceed();
  }
}
