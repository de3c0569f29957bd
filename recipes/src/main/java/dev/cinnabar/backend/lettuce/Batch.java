package dev.cinnabar.backend.lettuce;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.backend.Script;
import dev.cinnabar.backend.lettuce.Servers.Address;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.Reply;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Calls of one step that travel as one script: {@code write.lua} or {@code read.lua}. */
final class Batch extends Request {
  private static final long LONGEST_WAIT_MILLIS = 100;

  private final Lane lane;
  private final long number;
  private final List<Lane.Waiting> calls;
  private final Call first;
  private boolean withSource;
  private boolean awaitsReplica;

  /** The earliest time at which the record of an attempt that may have run could be gone. */
  private long recordSafeUntil = Long.MAX_VALUE;

  Batch(Lane lane, long number, List<Lane.Waiting> calls, Consumer<Reply> onEnd) {
    super(
        lane.router,
        lane.slot,
        new byte[0][],
        calls.get(0).call().step().writes() ? Retry.RECORDED : Retry.READ,
        calls.get(0).deadline(),
        onEnd);
    this.lane = lane;
    this.number = number;
    this.calls = calls;
    first = calls.get(0).call();
  }

  @Override
  void open(
      Address address, BiConsumer<Node, Connection> onOpen, Consumer<Throwable> onUnreachable) {
    super.open(
        address,
        (shared, connection) -> {
          awaitsReplica = first.awaitsReplica() && shared.hasReplica();
          if (awaitsReplica) {
            Node own = router.topology.node(address, true);
            own.whenOpen(ownConnection -> onOpen.accept(own, ownConnection), onUnreachable);
          } else {
            onOpen.accept(shared, connection);
          }
        },
        onUnreachable);
  }

  @Override
  byte[][] wordsFor(Node node) {
    int keyCount = 0;
    int wordCount = 0;
    for (Lane.Waiting waiting : calls) {
      keyCount += waiting.call().keyCount();
      wordCount += waiting.words().length;
    }
    boolean writes = first.step().writes();
    byte[][] lead = lane.script.lead(writes ? keyCount + 1 : keyCount);
    byte[][] last = writes ? termsAndExpiry(node, shapes()) : new byte[][] {shapes()};
    byte[][] command =
        Arrays.copyOf(lead, lead.length + wordCount + (writes ? 1 : 0) + last.length);
    int key = lead.length;
    int arg = key + keyCount;
    if (writes) {
      command[arg++] = lane.recordKey;
    }
    for (Lane.Waiting waiting : calls) {
      byte[][] words = waiting.words();
      int keys = waiting.call().keyCount();
      for (int i = 0; i < words.length; i++) {
        command[i < keys ? key++ : arg++] = words[i];
      }
    }
    System.arraycopy(last, 0, command, arg, last.length);
    return withSource ? lane.script.withSource(command) : command;
  }

  /** As {@code calls.lua} describes them. */
  private byte[] shapes() {
    ByteBuffer shapes = ByteBuffer.allocate((1 + 3 * calls.size()) * Integer.BYTES);
    shapes.putInt(calls.size());
    for (int i = 0; i < calls.size(); i++) {
      int keys = calls.get(i).call().keyCount();
      int words = calls.get(i).words().length;
      if (i + 1 == calls.size()
          || calls.get(i + 1).call().keyCount() != keys
          || calls.get(i + 1).words().length != words) {
        shapes.putInt(i + 1).putInt(keys).putInt(words - keys);
      }
    }
    return Arrays.copyOf(shapes.array(), shapes.position());
  }

  private byte[][] termsAndExpiry(Node node, byte[] shapes) {
    long runBy = node.clockAt(deadline);
    if (isInDoubt()) {
      runBy = Math.min(runBy, recordSafeUntil - 1);
    }
    long expiry = lane.recordExpiryFor(runBy);
    if (!isInDoubt()) {
      recordSafeUntil = expiry;
    }
    ByteBuffer terms = ByteBuffer.allocate(2 * Double.BYTES + 1 + shapes.length);
    terms.putDouble((double) number).putDouble((double) runBy);
    terms.put((byte) (isInDoubt() ? 1 : 0)).put(shapes);
    return Command.encode(terms.array(), expiry);
  }

  @Override
  void accept(Node node, Connection connection, Reply reply) {
    CinnabarException failure = reply.failure().orElse(null);
    String code = Script.errorCode(reply);
    if (failure == null && awaitsReplica) {
      markApplied();
      awaitReplica(node, connection, reply, System.nanoTime() + router.loop.timeoutNanos / 4);
    } else if (failure != null && code.equals("NOSCRIPT")) {
      withSource = true;
      again(failure);
    } else if (failure != null && code.equals("LATE")) {
      node.setClock(
          Long.parseLong(String.valueOf(failure.getMessage()).substring("LATE ".length())));
      if (isInDoubt() && node.clockAt(System.nanoTime()) >= recordSafeUntil) {
        giveUp(new TimeoutException("The server's clock has passed the stored reply's expiry"));
      } else {
        again(failure);
      }
    } else {
      end(reply);
    }
  }

  /** Waits in short spells, so that the connection shows life and a replica's death is noticed. */
  private void awaitReplica(Node node, Connection connection, Reply replies, long limit) {
    long spell = Math.min(LONGEST_WAIT_MILLIS, NANOSECONDS.toMillis(router.loop.silenceNanos / 4));
    connection.send(
        Command.encode("WAIT", 1, spell),
        confirmed -> {
          if (confirmed.failure().isPresent()) {
            end(confirmed);
          } else if (confirmed.asLong() > 0 || !node.hasReplica()) {
            end(replies);
          } else if (hasEnded() || System.nanoTime() - limit >= 0) {
            giveUp(new TimeoutException("The primary has it, but no replica confirmed it"));
          } else {
            awaitReplica(node, connection, replies, limit);
          }
        },
        this::cut);
  }
}
