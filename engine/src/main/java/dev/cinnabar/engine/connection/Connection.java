package dev.cinnabar.engine.connection;

import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Endpoint;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.Lookahead;
import dev.cinnabar.engine.reply.Output;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.reply.RespWriter;
import dev.cinnabar.engine.text.Bytes;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A client that speaks RESP. Its network thread hands over what has arrived, and never waits long.
 * Commands stay in an inbox while the client is blocked or is far behind in reading its replies.
 */
public final class Connection implements Endpoint {
  private final Core core;
  private final Network network;
  private final Peer peer;
  private final RespWriter writer;
  private final Runnable drain = this::drain;
  private final Queue<Batch> inbox = new ConcurrentLinkedQueue<>();

  /** The size of the inbox, which counts against the heap's budget. */
  private final AtomicLong inboxBytes = new AtomicLong();

  private volatile boolean inputEnded;
  private volatile boolean gone;
  private volatile boolean throttled;
  private volatile boolean trusted;
  private @Nullable Client client;
  private boolean draining;

  /** When its unread replies first passed the soft limit, or 0. */
  long overSoftLimitSince;

  public Connection(Core core, Peer peer) {
    this.core = core;
    this.peer = peer;
    network = core.service(Network.class);
    writer = new RespWriter(core.budget());
    core.lock().offer(drain);
  }

  /** Runs commands after all earlier ones. The list is only lent. */
  public void submit(List<byte[][]> commands) {
    enqueue(commands, null);
    core.lock().offer(drain);
  }

  /**
   * Has commands run in a round, or at once if much is waiting.
   *
   * @param fault an error that the client gets after their replies, and is hung up on for
   */
  public void submit(List<byte[][]> commands, @Nullable String fault, Round round) {
    if (enqueue(commands, fault) > BufferLimits.SMALL_BYTES / 2) {
      core.lock().offer(drain);
    } else {
      round.add(this);
    }
  }

  private long enqueue(List<byte[][]> commands, @Nullable String fault) {
    Batch batch = new Batch(core.commands(), commands, fault);
    core.budget().charge(batch.bytes);
    long waiting = inboxBytes.addAndGet(batch.bytes);
    inbox.add(batch);
    return waiting;
  }

  /** Whether this client may make the server hold that many bytes of an unfinished command too. */
  public boolean mayHold(long unfinishedBytes) {
    long waiting = inboxBytes.get();
    return network.limits().allowsInput(waiting + unfinishedBytes, trusted || waiting > 0);
  }

  /** The client will send no more. It is answered as far as it can be without waiting. */
  public void endOfInput() {
    inputEnded = true;
    core.lock().offer(drain);
  }

  public void disconnected() {
    gone = true;
    endOfInput();
  }

  /** All replies have reached the socket. */
  public void caughtUp() {
    if (throttled) {
      throttled = false;
      core.lock().offer(drain);
    }
  }

  void showTo(Lookahead ahead) {
    Batch batch = inbox.peek();
    if (batch != null && client != null) {
      batch.showTo(ahead, client.db());
    }
  }

  void drain() {
    // A long script serves other jobs, and may come upon its own connection's.
    if (draining) {
      return;
    }
    draining = true;
    try {
      if (client == null) {
        client = network.admit(this);
      }
      runInbox(client);
    } finally {
      draining = false;
    }
  }

  private void runInbox(Client self) {
    boolean ended = inputEnded;
    for (Batch batch = inbox.peek(); batch != null; batch = inbox.peek()) {
      if (!self.isClosing() && !run(self, batch)) {
        break;
      }
      trusted = self.authenticated;
      inbox.remove();
      inboxBytes.addAndGet(-batch.bytes);
      core.budget().release(batch.bytes);
    }
    trusted = self.authenticated;
    if (self.isClosing()) {
      return;
    }
    if (ended && (inbox.isEmpty() || self.isBlocked() || (gone && throttled))) {
      core.clients().close(self);
    } else if (!inbox.isEmpty() && !network.limits().allowsInput(inboxBytes.get(), trusted)) {
      network.dropForInput(self);
    }
  }

  /** False if the rest of the batch must wait. */
  private boolean run(Client self, Batch batch) {
    long room = network.limits().unreadBeforeThrottling() - peer.unsentBytes();
    while (batch.hasNext() && self.isReady()) {
      Command command = batch.nextCommand();
      if (writer.mark() > room) {
        throttle();
        return false;
      }
      if (command != null && runsLong(self, command) && !core.lock().mayRunLong()) {
        core.lock().defer(drain);
        return false;
      }
      byte[][] args = batch.take(self.db());
      if (command == null && isHttp(args[0])) {
        LoggerFactory.getLogger(Connection.class)
            .warn("Dropped {}, which sent an HTTP request", peer.remoteAddress());
        core.clients().drop(self);
      } else {
        core.dispatcher().process(self, command, args);
      }
    }
    if (batch.fault != null && self.isReady()) {
      core.dispatcher().replyError(writer, batch.fault);
      core.clients().close(self);
    }
    return self.isClosing() || (!batch.hasNext() && batch.fault == null);
  }

  private void throttle() {
    throttled = true;
    // The peer may have caught up before it could see the flag.
    if (writer.mark() == 0 && peer.unsentBytes() == 0) {
      core.lock().defer(drain);
    }
  }

  private static boolean runsLong(Client self, Command command) {
    if (self.transaction() == null) {
      return command.is(Flag.RUNS_LONG);
    }
    return command.is(Flag.NOT_QUEUED) && self.transaction().has(Flag.RUNS_LONG);
  }

  /** A web page can make a browser send a request whose body would be taken for commands. */
  private static boolean isHttp(byte[] firstWord) {
    return Bytes.isWord(firstWord, "POST") || Bytes.isWord(firstWord, "Host:");
  }

  @Override
  public Reply reply() {
    return writer;
  }

  @Override
  public void flush(@Nullable CompletableFuture<?> durable) {
    if (writer.mark() > 0 && client != null) {
      Output output = writer.take();
      if (network.maySend(client, this, output.size())) {
        peer.send(output, durable);
      } else {
        output.release();
      }
    }
  }

  @Override
  public void resume() {
    if (!inbox.isEmpty()) {
      core.lock().defer(drain);
    }
  }

  @Override
  public void close(boolean politely) {
    writer.take().release();
    peer.close(politely);
    drain();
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
    return inboxBytes.get();
  }

  @Override
  public long pendingOutput() {
    return peer.unsentBytes();
  }
}
