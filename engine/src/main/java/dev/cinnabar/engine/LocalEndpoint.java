package dev.cinnabar.engine;

import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Endpoint;
import dev.cinnabar.engine.reply.Reply;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The engine's side of a {@link Session}. Most commands are answered before the lock is given up,
 * and then the caller never parks.
 */
final class LocalEndpoint implements Endpoint {
  /** One command and its outcome. */
  private final class Exchange implements Runnable {
    final Thread caller = Thread.currentThread();
    final byte[][] args;
    final @Nullable Command command;
    @Nullable Object reply;
    @Nullable CompletableFuture<?> durable;
    boolean answered;

    /** Set if the caller ended it, which then needs no fence to see that. */
    boolean endedByCaller;

    volatile boolean endedByOther;

    Exchange(byte[][] args) {
      this.args = args;
      command = core.commands().find(args);
    }

    @Override
    public void run() {
      if (client().isClosing()) {
        end();
      } else {
        running = this;
        messagesAhead = writer.pending();
        core.dispatcher().process(client(), command, args);
      }
    }

    void end() {
      if (caller.equals(Thread.currentThread())) {
        endedByCaller = true;
      } else {
        endedByOther = true;
        LockSupport.unpark(caller);
      }
    }
  }

  private final Core core;
  private final boolean declaredKeysOnly;
  private final JavaWriter writer;
  private final Mailbox messages = new Mailbox();
  private @Nullable Client client;
  private @Nullable Exchange running;
  private int messagesAhead;

  LocalEndpoint(Core core, boolean declaredKeysOnly) {
    this.core = core;
    this.declaredKeysOnly = declaredKeysOnly;
    writer = new JavaWriter(core.budget());
  }

  private Client client() {
    if (client == null) {
      client = core.clients().connect(this);
      client.declaredKeysOnly = declaredKeysOnly;
    }
    return client;
  }

  Mailbox messages() {
    return messages;
  }

  @Nullable Object exchange(byte[][] args) {
    Exchange exchange = answer(args);
    await(exchange.durable);
    return exchange.reply;
  }

  /** Runs every command before it waits for the disk, so that they share its syncs. */
  List<Result> exchangeAll(List<byte[][]> commands) {
    List<Exchange> exchanges = commands.stream().map(this::answer).toList();
    // The last is durable last, so waiting for it first spares a wake-up for each sync.
    for (int i = exchanges.size() - 1; i >= 0; i--) {
      await(exchanges.get(i).durable);
    }
    return exchanges.stream().map(exchange -> new Result(exchange.reply)).toList();
  }

  private Exchange answer(byte[][] args) {
    Exchange exchange = new Exchange(args);
    core.lock().offer(exchange);
    boolean interrupted = false;
    while (!exchange.endedByCaller && !exchange.endedByOther) {
      LockSupport.park(this);
      if (Thread.interrupted()) {
        interrupted = true;
        core.lock().defer(() -> giveUp(exchange));
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (!exchange.answered) {
      throw closed();
    }
    return exchange;
  }

  private void giveUp(Exchange exchange) {
    if (exchange.equals(running)) {
      core.blocking().timeOut(client());
    }
  }

  static void await(@Nullable CompletableFuture<?> durable) {
    try {
      if (durable != null) {
        durable.join();
      }
    } catch (CompletionException e) {
      throw new IllegalStateException(
          "The log could not be written, so the command's outcome may be lost", e.getCause());
    }
  }

  static IllegalStateException closed() {
    return new IllegalStateException("The session is closed");
  }

  void disconnect() {
    core.lock().offer(() -> core.clients().close(client()));
  }

  @Override
  public Reply reply() {
    return writer;
  }

  @Override
  public void flush(@Nullable CompletableFuture<?> durable) {
    Exchange finished = client().isBlocked() ? null : running;
    boolean replyExpected = finished != null;
    while (writer.pending() > 0) {
      Object value = writer.take();
      boolean ahead = messagesAhead-- > 0;
      if (value instanceof JavaWriter.Pushed pushed) {
        deliver(pushed.elements(), durable);
      } else if (finished != null && replyExpected && !ahead) {
        finished.reply = value;
        replyExpected = false;
      } else if (value != null) {
        deliver(value, durable);
      }
    }
    messagesAhead = 0;
    if (finished != null) {
      running = null;
      finished.durable = durable;
      finished.answered = true;
      finished.end();
    }
  }

  private void deliver(Object message, @Nullable CompletableFuture<?> durable) {
    if (!messages.offer(message, durable)) {
      core.clients().drop(client());
    }
  }

  @Override
  public void resume() {
    // A session sends its next command only when it has the reply to the last.
  }

  @Override
  public void close(boolean politely) {
    messages.close();
    if (running != null) {
      running.end();
      running = null;
    }
  }

  @Override
  public boolean isInProcess() {
    return true;
  }

  @Override
  public String remoteAddress() {
    return "in-process:0";
  }

  @Override
  public String localAddress() {
    return remoteAddress();
  }

  @Override
  public long pendingInput() {
    return 0;
  }

  @Override
  public long pendingOutput() {
    return messages.bytes();
  }
}
