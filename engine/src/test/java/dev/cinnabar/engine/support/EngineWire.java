package dev.cinnabar.engine.support;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.connection.Connection;
import dev.cinnabar.engine.connection.Peer;
import dev.cinnabar.engine.reply.Output;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** A RESP client of an engine, with no socket between them. */
public final class EngineWire implements Wire {
  private static final Resp HUNG_UP = Resp.scalar('-', "hung up");

  private final BlockingQueue<Resp> replies = new LinkedBlockingQueue<>();
  private final Connection connection;

  public EngineWire(Engine engine) {
    connection = new Connection(engine.core(), new Receiver());
  }

  @Override
  public void send(Object... args) {
    sendAll(List.<Object[]>of(args));
  }

  /** Sends commands as one pipeline. */
  public void sendAll(List<Object[]> commands) {
    connection.submit(commands.stream().map(Wire::encode).toList());
  }

  /** Throws as a socket would if the engine has hung up. */
  @Override
  public Resp read() {
    try {
      Resp reply = replies.poll(60, SECONDS);
      if (reply == null) {
        throw new AssertionError("No reply came");
      }
      if (reply.equals(HUNG_UP)) {
        throw new UncheckedIOException(new EOFException("The connection was closed"));
      }
      return reply;
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** Whether nothing waits to be read. */
  public boolean isSilent() {
    return replies.isEmpty();
  }

  @Override
  public void close() {
    connection.disconnected();
  }

  private final class Receiver implements Peer {
    private CompletableFuture<?> sent = CompletableFuture.completedFuture(null);

    @Override
    public void send(Output output, CompletableFuture<?> durable) {
      CompletableFuture<?> ready = durable == null ? sent : CompletableFuture.allOf(sent, durable);
      sent =
          ready.whenComplete(
              (unused, failure) -> {
                if (failure == null) {
                  receive(output);
                } else {
                  replies.add(HUNG_UP);
                }
                output.release();
              });
    }

    private void receive(Output output) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      output.chunks().forEach(chunk -> bytes.write(chunk.array(), 0, chunk.length()));
      try (ByteArrayInputStream in = new ByteArrayInputStream(bytes.toByteArray())) {
        while (in.available() > 0) {
          replies.add(Resp.read(in));
        }
      } catch (IOException e) {
        replies.add(Resp.scalar('-', "The engine wrote broken RESP: " + e));
      }
    }

    @Override
    public void close(boolean politely) {
      sent = sent.whenComplete((unused, failure) -> replies.add(HUNG_UP));
    }

    @Override
    public long unsentBytes() {
      return 0;
    }

    @Override
    public String remoteAddress() {
      return "127.0.0.1:50000";
    }

    @Override
    public String localAddress() {
      return "127.0.0.1:6379";
    }
  }
}
