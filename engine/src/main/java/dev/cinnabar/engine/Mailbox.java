package dev.cinnabar.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.engine.structure.Sizes;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The messages that a {@link Session} has not read. */
final class Mailbox {
  private record Letter(Object message, long bytes, @Nullable CompletableFuture<?> durable) {}

  private static final long MAX_BYTES = 32L << 20;
  private static final int BYTES_PER_VALUE = 32;
  private static final Letter END = new Letter("", 0, null);

  private final BlockingQueue<Letter> letters = new LinkedBlockingQueue<>();
  private final AtomicLong bytes = new AtomicLong();

  /** False if the mailbox is full. */
  boolean offer(Object message, @Nullable CompletableFuture<?> durable) {
    Letter letter = new Letter(message, sizeOf(message), durable);
    return bytes.addAndGet(letter.bytes()) <= MAX_BYTES && letters.add(letter);
  }

  private static long sizeOf(@Nullable Object value) {
    long size = value instanceof byte[] text ? Sizes.of(text) : BYTES_PER_VALUE;
    if (value instanceof Object[] elements) {
      for (Object element : elements) {
        size += sizeOf(element);
      }
    }
    return size;
  }

  @Nullable Object poll(Duration timeout) throws InterruptedException {
    Letter letter = letters.poll(NANOSECONDS.convert(timeout), NANOSECONDS);
    if (letter == null) {
      return null;
    }
    if (letter.equals(END)) {
      close();
      throw LocalEndpoint.closed();
    }
    bytes.addAndGet(-letter.bytes());
    LocalEndpoint.await(letter.durable());
    return letter.message();
  }

  long bytes() {
    return bytes.get();
  }

  void close() {
    letters.add(END);
  }
}
