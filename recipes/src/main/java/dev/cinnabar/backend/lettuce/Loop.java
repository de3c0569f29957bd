package dev.cinnabar.backend.lettuce;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.engine.time.Threads;
import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.metrics.CommandLatencyRecorder;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultEventLoopGroupProvider;
import io.lettuce.core.resource.EventLoopGroupProvider;
import io.lettuce.core.resource.ThreadFactoryProvider;
import io.lettuce.core.resource.Transports;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The Lettuce client, and the one thread on which all else in this package runs, so that nothing
 * needs a lock. Unless the client's threads are borrowed, that thread also serves every socket, and
 * a call changes threads once on its way out and once on its way back.
 */
final class Loop {
  private static final Duration LEAST_CONNECT_TIME = Duration.ofSeconds(2);
  private static final long SHUTDOWN_MILLIS = 2_000;

  /** The longest that a call takes. */
  final long timeoutNanos;

  /** A connection that owes a reply, and has given none for this long, is taken for dead. */
  final long silenceNanos;

  private final Threads threads = new Threads("cinnabar-io", FastThreadLocalThread::new);
  private final boolean borrowed;
  private final ClientResources resources;
  private final EventLoopGroup group;
  private final EventLoop thread;
  private final SilenceableTimer timer;
  private final RedisClient client;
  private final Duration connectTime;

  Loop(Duration timeout, @Nullable AbstractRedisClient model) {
    timeoutNanos = timeout.toNanos();
    silenceNanos = timeoutNanos / 3;
    connectTime = Duration.ofNanos(Math.max(silenceNanos, LEAST_CONNECT_TIME.toNanos()));
    borrowed = model != null;
    resources = model == null ? ownResources(threads) : model.getResources();
    group = resources.eventLoopGroupProvider().allocate(Transports.eventLoopGroupClass());
    thread = group.next();
    timer = new SilenceableTimer(resources);
    client = RedisClient.create(timer.inResources());
    client.setOptions(
        options(model == null ? ClientOptions.create() : model.getOptions(), connectTime));
  }

  private static ClientResources ownResources(Threads threads) {
    ThreadFactoryProvider factory = pool -> threads;
    return ClientResources.builder()
        .threadFactoryProvider(factory)
        .eventLoopGroupProvider(new DefaultEventLoopGroupProvider(1, factory))
        .commandLatencyRecorder(CommandLatencyRecorder.disabled())
        .build();
  }

  /** Lettuce would otherwise reconnect and send again what may have run. */
  private static ClientOptions options(ClientOptions model, Duration connectTime) {
    return ClientOptions.builder()
        .autoReconnect(false)
        .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
        .protocolVersion(ProtocolVersion.RESP2)
        .pingBeforeActivateConnection(false)
        .timeoutOptions(TimeoutOptions.builder().timeoutCommands(false).build())
        .sslOptions(JvmKeyStore.unlessSet(model.getSslOptions()))
        .socketOptions(model.getSocketOptions().mutate().connectTimeout(connectTime).build())
        .build();
  }

  CompletionStage<StatefulRedisConnection<byte[], byte[]>> connect(RedisURI uri) {
    return connecting(uri, () -> client.connectAsync(ByteArrayCodec.INSTANCE, uri));
  }

  CompletionStage<StatefulRedisPubSubConnection<byte[], byte[]>> connectPubSub(RedisURI uri) {
    return connecting(uri, () -> client.connectPubSubAsync(ByteArrayCodec.INSTANCE, uri));
  }

  private <C> CompletionStage<C> connecting(RedisURI uri, Supplier<CompletionStage<C>> start) {
    uri.setTimeout(connectTime);
    try {
      return start.get().toCompletableFuture();
    } catch (RuntimeException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  /** Runs a task after those that are waiting. False if the thread has ended. */
  boolean execute(Runnable task) {
    try {
      thread.execute(task);
      return true;
    } catch (RejectedExecutionException ended) {
      return false;
    }
  }

  /** Brings one of Lettuce's callbacks onto the thread. */
  void enter(Runnable task) {
    if (thread.inEventLoop()) {
      task.run();
    } else {
      execute(task);
    }
  }

  EngineClock.Alarm schedule(long nanos, Runnable task) {
    Future<?> future = thread.schedule(task, nanos, NANOSECONDS);
    return () -> future.cancel(false);
  }

  /** Runs a last task, closes every socket, and ends the threads that are not borrowed. */
  void close(Runnable last) {
    timer.stop();
    if (!thread.isShuttingDown()) {
      CompletableFuture.runAsync(last, thread)
          .thenComposeAsync(done -> client.shutdownAsync(0, SHUTDOWN_MILLIS, MILLISECONDS), thread)
          .exceptionally(
              failure -> {
                LoggerFactory.getLogger(Loop.class)
                    .warn("The connections did not close cleanly", failure);
                return null;
              })
          .join();
    }
    EventLoopGroupProvider provider = resources.eventLoopGroupProvider();
    provider.release(group, 0, SHUTDOWN_MILLIS, MILLISECONDS).awaitUninterruptibly(SHUTDOWN_MILLIS);
    if (!borrowed) {
      resources.shutdown(0, SHUTDOWN_MILLIS, MILLISECONDS).awaitUninterruptibly(SHUTDOWN_MILLIS);
      provider.shutdown(0, SHUTDOWN_MILLIS, MILLISECONDS).awaitUninterruptibly(SHUTDOWN_MILLIS);
      threads.join();
    }
  }
}
