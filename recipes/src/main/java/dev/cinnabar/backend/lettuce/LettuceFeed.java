package dev.cinnabar.backend.lettuce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cinnabar.backend.Feed;
import dev.cinnabar.backend.lettuce.Servers.Address;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Slots;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import io.lettuce.core.pubsub.api.async.RedisPubSubAsyncCommands;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Subscriptions on a connection to the primary of one slot. It ends when that connection breaks or
 * goes silent, when the primary changes, or when 32 MB of messages are left unread.
 */
final class LettuceFeed extends RedisPubSubAdapter<byte[], byte[]> implements Feed {
  private static final Logger LOG = LoggerFactory.getLogger(LettuceFeed.class);
  private static final long MAX_UNREAD_BYTES = 32L << 20;
  private static final int BYTES_PER_WORD = 48;
  private static final byte[][] PING = Command.encode("PING");
  private static final long HEARTBEAT = SECONDS.toNanos(1);

  private final Loop loop;
  private final RedisPubSubAsyncCommands<byte[], byte[]> commands;
  private final Connection connection;
  private final BlockingQueue<byte[][]> unread = new LinkedBlockingQueue<>();
  private final AtomicLong unreadBytes = new AtomicLong();
  private volatile boolean ended;
  private long lastHeartbeat = System.nanoTime();

  private LettuceFeed(
      Loop loop, StatefulRedisPubSubConnection<byte[], byte[]> socket, BooleanSupplier isCurrent) {
    this.loop = loop;
    commands = socket.async();
    connection = new Connection(loop, socket);
    connection.watch(() -> check(isCurrent), this::close);
    socket.addListener(this);
  }

  /** On Cluster every node hears every message, so any slot will do. */
  static void open(Router router, CompletableFuture<Feed> opened) {
    int slot = ThreadLocalRandom.current().nextInt(Slots.COUNT);
    Address primary = router.topology.primaryOf(slot);
    if (primary == null) {
      opened.completeExceptionally(router.topology.lastFailure());
      return;
    }
    BooleanSupplier isCurrent = () -> primary.equals(router.topology.primaryOf(slot));
    var unused =
        router
            .loop
            .connectPubSub(router.servers.node(primary))
            .whenComplete(
                (socket, failure) ->
                    router.loop.execute(
                        () -> {
                          if (failure != null) {
                            opened.completeExceptionally(failure);
                            return;
                          }
                          LettuceFeed feed = new LettuceFeed(router.loop, socket, isCurrent);
                          if (!opened.complete(feed)) {
                            feed.close();
                          }
                        }));
  }

  private void check(BooleanSupplier isCurrent) {
    if (!isCurrent.getAsBoolean() || !connection.isOpen()) {
      close();
    } else if (System.nanoTime() - lastHeartbeat >= HEARTBEAT) {
      lastHeartbeat = System.nanoTime();
      connection.send(PING, pong -> {});
    }
  }

  @Override
  public void send(String command, String channel) {
    byte[] name = channel.getBytes(UTF_8);
    RedisFuture<Void> sent =
        switch (command) {
          case "SUBSCRIBE" -> commands.subscribe(name);
          case "UNSUBSCRIBE" -> commands.unsubscribe(name);
          case "PSUBSCRIBE" -> commands.psubscribe(name);
          default -> commands.punsubscribe(name);
        };
    var unused =
        sent.whenComplete(
            (done, failure) -> {
              if (failure instanceof RedisCommandExecutionException
                  && String.valueOf(failure.getMessage()).startsWith("NOPERM")) {
                LOG.warn("The server refuses {} {}: {}", command, channel, failure.getMessage());
              } else if (failure != null) {
                close();
              }
            });
  }

  @Override
  public void subscribed(byte[] channel, long count) {
    offer("subscribe", channel);
  }

  @Override
  public void psubscribed(byte[] pattern, long count) {
    offer("psubscribe", pattern);
  }

  @Override
  public void message(byte[] channel, byte[] message) {
    offer("message", channel, message);
  }

  @Override
  public void message(byte[] pattern, byte[] channel, byte[] message) {
    offer("pmessage", pattern, channel, message);
  }

  private void offer(Object... push) {
    byte[][] words = Command.encode(push);
    if (unreadBytes.getAndAdd(sizeOf(words)) > MAX_UNREAD_BYTES) {
      close();
    } else if (!ended) {
      unread.add(words);
    }
  }

  private static long sizeOf(byte[][] words) {
    return Arrays.stream(words).mapToLong(word -> word.length + (long) BYTES_PER_WORD).sum();
  }

  @Override
  public Optional<Reply> next() throws InterruptedException {
    byte[][] words = unread.take();
    unreadBytes.addAndGet(-sizeOf(words));
    return words.length == 0
        ? Optional.empty()
        : Optional.of(Reply.of(Arrays.stream(words).map(Reply::of).toArray(Reply[]::new)));
  }

  @Override
  public void close() {
    if (!ended) {
      ended = true;
      unread.add(new byte[0][]);
      loop.execute(() -> connection.cut(new IOException("The subscriptions were given up")));
    }
  }
}
