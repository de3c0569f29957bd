package dev.cinnabar.backend.lettuce;

import io.lettuce.core.resource.ClientResources;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.TimerTask;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * One client's view of a timer that may outlive it. Lettuce cancels a handshake's timeout only on
 * success, and one that fires after its socket's thread has ended makes Netty log an error.
 */
final class SilenceableTimer implements Timer {
  private final ClientResources resources;
  private volatile boolean stopped;

  SilenceableTimer(ClientResources resources) {
    this.resources = resources;
  }

  /**
   * The same resources but for the timer. Their {@code mutate} would take them from their owner.
   */
  ClientResources inResources() {
    InvocationHandler view =
        (proxy, method, arguments) -> {
          try {
            return method.getName().equals("timer") ? this : method.invoke(resources, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    Class<ClientResources> type = ClientResources.class;
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, view));
  }

  @Override
  public Timeout newTimeout(TimerTask task, long delay, TimeUnit unit) {
    TimerTask unlessStopped =
        timeout -> {
          if (!stopped) {
            task.run(timeout);
          }
        };
    return resources.timer().newTimeout(unlessStopped, delay, unit);
  }

  /** Silences this view's tasks, and leaves the timer running for others. */
  @Override
  public Set<Timeout> stop() {
    stopped = true;
    return Set.of();
  }
}
