package dev.cinnabar.engine.connection;

import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Endpoint;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.reply.RespWriter;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** A client that speaks RESP. */
public final class Connection implements Endpoint {
  private final Core core;
  private final Peer peer;
  private final RespWriter writer;
  private final Queue<byte[][]> inbox = new ConcurrentLinkedQueue<>();
  private @Nullable Client client;

  public Connection(Core core, Peer peer) {
    this.core = core;
    this.peer = peer;
    writer = new RespWriter(core.budget());
    core.lock().offer(this::drain);
  }

  public void submit(List<byte[][]> commands) {
    inbox.addAll(commands);
    core.lock().offer(this::drain);
  }

  public void disconnected() {
    core.lock().offer(() -> core.clients().drop(client()));
  }

  private Client client() {
    if (client == null) {
      client = core.clients().connect(this);
    }
    return client;
  }

  private void drain() {
    Client self = client();
    while (self.isReady() && !inbox.isEmpty()) {
      Command command = core.commands().find(inbox.element());
      if (command != null && command.is(Flag.RUNS_LONG) && !core.lock().isOnWorker()) {
        resume();
        return;
      }
      core.dispatcher().process(self, command, inbox.remove());
    }
  }

  @Override
  public Reply reply() {
    return writer;
  }

  @Override
  public void flush(@Nullable CompletableFuture<?> durable) {
    if (writer.mark() > 0) {
      peer.send(writer.take(), durable);
    }
  }

  @Override
  public void resume() {
    if (!inbox.isEmpty()) {
      core.lock().defer(this::drain);
    }
  }

  @Override
  public void close(boolean politely) {
    writer.take().release();
    peer.close(politely);
  }

  @Override
  public boolean isInProcess() {
    return false;
  }

  @Override
  public String remoteAddress() {
    return peer.remoteAddress();
  }

  @Override
  public String localAddress() {
    return peer.localAddress();
  }

  @Override
  public long pendingInput() {
    return 0;
  }

  @Override
  public long pendingOutput() {
    return peer.unsentBytes();
  }
}
