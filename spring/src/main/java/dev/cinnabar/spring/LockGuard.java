package dev.cinnabar.spring;

import dev.cinnabar.check.Require;
import dev.cinnabar.coordination.Lease;
import dev.cinnabar.coordination.Locks;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;

/** Carries out {@link Locked}. */
final class LockGuard implements MethodInterceptor {
  private static final String RETURNED = Returned.class.getName();

  record Returned(@Nullable Object result) {}

  private record Hold(Thread thread, String id) {}

  /** What all methods under the locks of one name hold, so that they can call each other. */
  private static final class Holds {
    final Set<Hold> all = ConcurrentHashMap.newKeySet();
  }

  private final String name;
  private final KeyExpression key;
  private final Duration maxWait;
  private final Locks locks;
  private final Set<Hold> holds;

  LockGuard(Locked locked, BeanMethod method) {
    name = method.text(locked.name());
    key = method.key(locked.key());
    maxWait = Require.notNegative("maxWait", method.duration(locked.maxWait()));
    locks = Locks.of(method.cinnabar(), name);
    holds = method.cinnabar().kit("lock", name).shared(Holds.class, Holds::new).all;
  }

  @Override
  public @Nullable Object invoke(MethodInvocation call) throws Throwable {
    Hold hold = new Hold(Thread.currentThread(), key.idOf(call));
    if (holds.contains(hold)) {
      return call.proceed();
    }
    Lease lease = locks.tryAcquire(hold.id(), maxWait).orElseThrow(() -> timeout(hold));
    holds.add(hold);
    if (CallersTransaction.isActive()) {
      holdUntilTransactionEnds(hold, lease);
      return call.proceed();
    }
    try (lease) {
      Object result = call.proceed();
      ((ProxyMethodInvocation) call).setUserAttribute(RETURNED, new Returned(result));
      return result;
    } finally {
      holds.remove(hold);
    }
  }

  /** Present if the method did its work, even if the call then threw for a lost lease. */
  static Optional<Returned> returnedBy(MethodInvocation call) {
    return Optional.ofNullable(
        (Returned) ((ProxyMethodInvocation) call).getUserAttribute(RETURNED));
  }

  /** Released earlier, it would let the next holder read what is not yet committed. */
  private void holdUntilTransactionEnds(Hold hold, Lease lease) {
    CallersTransaction.beforeCommit(
        () -> {
          if (!lease.isHeld()) {
            lease.close(); // Throws, and says how the lease was lost.
          }
        });
    CallersTransaction.lastOfAll(
        () -> {
          holds.remove(hold);
          lease.release();
        });
  }

  private LockTimeoutException timeout(Hold hold) {
    return new LockTimeoutException(
        "The lock on '%s' of '%s' is still taken after a wait of %s"
            .formatted(hold.id(), name, maxWait));
  }
}
