package dev.cinnabar.benchmarks.load;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;

/**
 * Sends requests at a fixed rate in the background, and records their latencies.
 *
 * <p>The schedule never waits for a reply, and a latency runs from the moment when its request was
 * due. So a stall counts against every request that it delays: there is no coordinated omission.
 */
public final class PacedLoad implements Closeable {
  private static final Duration DRAIN_LIMIT = Duration.ofMinutes(1);

  private final Connection connection;
  private final Requests requests;
  private final double nanosApart;
  private final long start;
  private final ExecutorService threads = Executors.newFixedThreadPool(2);
  private final Future<Histogram> latencies;

  /** How many requests there will be in all. Unknown until {@link #finish}. */
  private volatile long total = Long.MAX_VALUE;

  public PacedLoad(int port, Requests requests, int perSecond) throws IOException {
    this.requests = requests;
    connection = new Connection(port);
    nanosApart = 1e9 / perSecond;
    start = System.nanoTime();
    latencies = threads.submit(this::receive);
    threads.execute(this::send);
  }

  /** Ends the schedule, waits for every request that was due, and gives their nanoseconds. */
  public Histogram finish() throws IOException, InterruptedException {
    total = dueBy(System.nanoTime());
    try {
      return latencies.get(DRAIN_LIMIT.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw new IOException(e.getMessage(), e);
    } catch (TimeoutException e) {
      throw new IOException("Replies are missing after " + DRAIN_LIMIT.toSeconds() + " s", e);
    }
  }

  private long dueTime(long request) {
    return start + (long) (request * nanosApart);
  }

  private long dueBy(long time) {
    return (long) ((time - start) / nanosApart) + 1;
  }

  /** Goes on until the connection ends, so that the receiver never waits for nothing. */
  private void send() {
    ByteBuffer view = requests.newView();
    long sent = 0;
    try {
      while (true) {
        LockSupport.parkNanos(dueTime(sent) - System.nanoTime());
        int first = (int) (sent % requests.count());
        int count = (int) Math.min(dueBy(System.nanoTime()) - sent, requests.count() - first);
        connection.channel().write(requests.select(view, first, count));
        sent += count;
      }
    } catch (IOException ended) {
      // Either the load was closed, or the receiver meets the same fault and reports it.
    }
  }

  private Histogram receive() throws IOException {
    Histogram nanos = new Histogram(3);
    ByteBuffer inbox = Connection.newInbox();
    long answered = 0;
    while (answered < total) {
      int replies = connection.readReplies(inbox);
      long now = System.nanoTime();
      for (int i = 0; i < replies; i++) {
        nanos.recordValue(now - dueTime(answered++));
      }
    }
    return nanos;
  }

  @Override
  public void close() throws IOException {
    threads.shutdownNow();
    connection.close();
  }
}
