package dev.cinnabar.messaging;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.codec.CodecException;
import dev.cinnabar.codec.Format;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Listener;
import dev.cinnabar.step.Escapes;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries a topic's messages from the thread that all subscriptions share to a user's listener, so
 * that a slow one delays no lock's wake-up or cache's invalidation. It holds a bounded number of
 * bytes, and puts a gap in the place of what does not fit.
 */
final class Inbox<T> implements Listener {
  private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);
  private static final int MOST_BYTES = 32 << 20;
  private static final int BYTES_PER_ITEM = 128;
  private static final long TURN_NANOS = Duration.ofMillis(1).toNanos();

  private record Item(Runnable delivery, int bytes, boolean isGap) {}

  private final Kit kit;
  private final Format<T> format;
  private final Predicate<String> wanted;
  private final TopicListener<T> listener;
  private final int prefixLength;
  private final Counter gaps;
  private final Deque<Item> items = new ArrayDeque<>();
  private long bytes;
  private boolean draining;
  private boolean broken;
  private boolean closed;

  Inbox(Kit kit, Format<T> format, Predicate<String> wanted, TopicListener<T> listener) {
    this.kit = kit;
    this.format = format;
    this.wanted = wanted;
    this.listener = requireNonNull(listener, "listener");
    prefixLength = kit.channel("").length();
    gaps = kit.meters().counter("gaps");
  }

  @Override
  public synchronized void onMessage(String storeChannel, byte[] message) {
    String channel = Escapes.unescape(storeChannel.substring(prefixLength));
    if (!wanted.test(channel)) {
      return;
    }
    int size = message.length + channel.length() + BYTES_PER_ITEM;
    if (bytes + size > MOST_BYTES) {
      addGap("its listener is too far behind");
    } else {
      add(new Item(() -> deliver(channel, message), size, false));
    }
  }

  @Override
  public synchronized void onGap() {
    broken = true;
  }

  /** A gap is reported once it has ended, so that what the listener then reads stays current. */
  @Override
  public synchronized void onLive() {
    if (broken) {
      broken = false;
      addGap("its connection broke");
    }
  }

  synchronized void close() {
    closed = true;
    items.clear();
  }

  private void addGap(String reason) {
    if (items.isEmpty() || !items.getLast().isGap()) {
      add(new Item(() -> reportGap(reason), 0, true));
    }
  }

  private void add(Item item) {
    if (!closed) {
      items.add(item);
      bytes += item.bytes();
      if (!draining) {
        draining = true;
        kit.time().execute(this::drain);
      }
    }
  }

  private synchronized @Nullable Item next() {
    Item item = items.poll();
    draining = item != null;
    bytes -= item == null ? 0 : item.bytes();
    return item;
  }

  /** Gives its thread back now and then: the Cinnabar's timers share those, and it may close. */
  private void drain() {
    long until = System.nanoTime() + TURN_NANOS;
    do {
      Item item = next();
      if (item == null) {
        return;
      }
      try {
        item.delivery().run();
      } catch (RuntimeException | Error e) {
        LOG.error("A listener of the topic '{}' failed", kit.name(), e);
      }
    } while (System.nanoTime() - until < 0);
    kit.time().execute(this::drain);
  }

  private void deliver(String channel, byte[] message) {
    T decoded;
    try {
      decoded = format.decode(message);
    } catch (CodecException e) {
      reportGap("one cannot be decoded: " + e.getMessage());
      return;
    }
    listener.onMessage(channel, decoded);
  }

  private void reportGap(String reason) {
    gaps.increment();
    LOG.warn("A subscription to '{}' may have lost messages, as {}", kit.name(), reason);
    listener.onGap();
  }
}
