package dev.cinnabar.benchmarks.load;

import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Keeps a server busy from one thread. Each connection sends a batch of requests, waits for all of
 * its replies and takes the next batch, at the cost of one write and usually one read.
 */
public final class LoadGenerator implements Closeable {
  private static final Duration SILENCE_LIMIT = Duration.ofMinutes(1);
  private static final Traffic BULK = new Traffic(4, 512);

  /** How many connections there are, and how many requests each sends at a time. */
  public record Traffic(int connections, int pipeline) {}

  private final Requests requests;
  private final int pipeline;
  private final Selector selector = Selector.open();
  private final ByteBuffer inbox = Connection.newInbox();
  private final List<Client> clients = new ArrayList<>();

  private BooleanSupplier wantsMore = () -> false;
  private long sent;
  private long answered;

  public LoadGenerator(int port, Requests requests, Traffic traffic) throws IOException {
    this.requests = requests;
    pipeline = traffic.pipeline();
    try {
      for (int i = 0; i < traffic.connections(); i++) {
        clients.add(new Client(new Connection(port)));
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Sends each request once, as fast as possible. For loading data. */
  public static void sendAll(int port, Requests requests) throws IOException {
    try (LoadGenerator generator = new LoadGenerator(port, requests, BULK)) {
      generator.runLap();
    }
  }

  /** Sends the requests from the next one to the last, and tells how many were answered. */
  public long runLap() throws IOException {
    long end = (sent / requests.count() + 1) * requests.count();
    return runWhile(() -> sent < end);
  }

  /** Goes round the requests from the next one on, and tells how many were answered. */
  public long runFor(Duration time) throws IOException {
    long end = System.nanoTime() + time.toNanos();
    return runWhile(() -> System.nanoTime() - end < 0);
  }

  private long runWhile(BooleanSupplier condition) throws IOException {
    long before = answered;
    wantsMore = condition;
    for (Client client : clients) {
      client.sendBatch();
    }
    Consumer<SelectionKey> onReady = key -> ((Client) key.attachment()).proceed();
    while (answered < sent) {
      if (selector.select(onReady, SILENCE_LIMIT.toMillis()) == 0) {
        throw new IOException("No reply for " + SILENCE_LIMIT.toSeconds() + " s");
      }
    }
    return answered - before;
  }

  @Override
  public void close() throws IOException {
    selector.close();
    for (Client client : clients) {
      client.connection.close();
    }
  }

  private final class Client {
    private final Connection connection;
    private final SelectionKey key;
    private final ByteBuffer batch = requests.newView();
    private int awaited;

    Client(Connection connection) throws IOException {
      this.connection = connection;
      key = connection.channel().configureBlocking(false).register(selector, OP_READ, this);
    }

    void sendBatch() throws IOException {
      if (wantsMore.getAsBoolean()) {
        int first = (int) (sent % requests.count());
        awaited = Math.min(pipeline, requests.count() - first);
        sent += awaited;
        requests.select(batch, first, awaited);
        write();
      }
    }

    void proceed() {
      try {
        if (key.isWritable()) {
          write();
        }
        if (key.isReadable()) {
          read();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private void write() throws IOException {
      connection.channel().write(batch);
      key.interestOps(batch.hasRemaining() ? OP_READ | OP_WRITE : OP_READ);
    }

    private void read() throws IOException {
      int replies = connection.readReplies(inbox);
      answered += replies;
      awaited -= replies;
      if (awaited < 0) {
        throw new IOException("The server sent more replies than it got requests");
      } else if (awaited == 0) {
        sendBatch();
      }
    }
  }
}
