package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.stream.PendingEntry;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Commands that pass pending entries to another consumer. */
final class ClaimCommands {
  private static final long MAX_COUNT = Long.MAX_VALUE / 16;
  private static final int DEFAULT_COUNT = 100;
  private static final int ATTEMPTS_PER_CLAIM = 10;
  private static final long NOT_GIVEN = -1;

  private final Call call;
  private final byte[] key;
  private final byte[] groupName;
  private final byte[] consumerName;
  private final List<StreamId> claimed = new ArrayList<>();
  private long minIdle;
  private long deliveryTime;
  private long retryCount = NOT_GIVEN;
  private boolean force;
  private boolean justId;
  private StreamId lastId = StreamId.MIN;

  private ClaimCommands(Call call) {
    this.call = call;
    key = call.next();
    groupName = call.next();
    consumerName = call.next();
    deliveryTime = call.now();
  }

  static void claim(Call call) {
    new ClaimCommands(call).claimGiven();
  }

  static void autoClaim(Call call) {
    new ClaimCommands(call).claimIdle();
  }

  private void claimGiven() {
    StreamValue stream = PendingCommands.readStreamWithGroup(call);
    minIdle = nextLong("min-idle-time argument for XCLAIM");
    List<StreamId> ids = nextIds();
    while (call.hasNext()) {
      readClaimOption();
    }
    Delivery delivery = open(stream, ids);
    delivery.advanceTo(lastId);
    for (StreamId id : ids) {
      PendingEntry entry = delivery.group.pending().get(id);
      if (!delivery.stream.contains(id)) {
        delivery.forget(id);
      } else if (entry == null ? force : isIdle(entry)) {
        take(delivery, id);
      }
    }
    replyClaimed(delivery.stream);
  }

  private List<StreamId> nextIds() {
    List<StreamId> ids = new ArrayList<>();
    while (call.hasNext()) {
      StreamId id = Ids.tryParse(call.arg(call.position()));
      if (id == null) {
        break;
      }
      ids.add(id);
      call.next();
    }
    return ids;
  }

  private void readClaimOption() {
    if (call.take("FORCE")) {
      force = true;
    } else if (call.take("JUSTID")) {
      justId = true;
    } else if (call.take("IDLE", 1)) {
      setDeliveryTime(call.now() - nextLong("IDLE option argument for XCLAIM"));
    } else if (call.take("TIME", 1)) {
      setDeliveryTime(nextLong("TIME option argument for XCLAIM"));
    } else if (call.take("RETRYCOUNT", 1)) {
      retryCount = nextLong("RETRYCOUNT option argument for XCLAIM");
    } else if (call.take("LASTID", 1)) {
      lastId = Ids.parse(call.next());
    } else {
      throw Errors.error("Unrecognized XCLAIM option '" + call.nextText() + "'");
    }
  }

  /** A client's clock may be off, so an impossible time means now. */
  private void setDeliveryTime(long time) {
    deliveryTime = time < 0 || time > call.now() ? call.now() : time;
  }

  private void claimIdle() {
    minIdle = nextLong("min-idle-time argument for XAUTOCLAIM");
    StreamId start = Ids.parseStart(call.next());
    long count = readAutoClaimOptions();
    StreamValue stream = PendingCommands.readStreamWithGroup(call);
    Iterator<PendingEntry> pending =
        PendingCommands.groupOf(call, stream).pending().from(start).iterator();
    List<StreamId> idle = new ArrayList<>();
    List<StreamId> gone = new ArrayList<>();
    long attempts = count * ATTEMPTS_PER_CLAIM;
    while (attempts-- > 0 && idle.size() + gone.size() < count && pending.hasNext()) {
      PendingEntry entry = pending.next();
      if (!stream.contains(entry.id())) {
        gone.add(entry.id());
      } else if (isIdle(entry)) {
        idle.add(entry.id());
      }
    }
    StreamId cursor = pending.hasNext() ? pending.next().id() : StreamId.MIN;
    Delivery delivery = open(stream, idle);
    gone.forEach(delivery::forget);
    idle.forEach(id -> take(delivery, id));
    EntryWriter writer = new EntryWriter(call.reply());
    call.reply().array(3);
    writer.id(cursor);
    replyClaimed(delivery.stream);
    writer.ids(gone);
  }

  /** Gives the count. */
  private long readAutoClaimOptions() {
    long count = DEFAULT_COUNT;
    while (call.hasNext()) {
      if (call.take("COUNT", 1)) {
        count = call.nextLong(1, MAX_COUNT, "COUNT must be > 0");
      } else if (call.take("JUSTID")) {
        justId = true;
      } else {
        throw Errors.syntax();
      }
    }
    return count;
  }

  private long nextLong(String what) {
    return call.nextLong(Long.MIN_VALUE, Long.MAX_VALUE, "Invalid " + what);
  }

  private boolean isIdle(PendingEntry entry) {
    return entry.idleAt(call.now()) >= minIdle;
  }

  /** Starts the changes, unless the reply might not fit. */
  private Delivery open(StreamValue stream, List<StreamId> candidates) {
    if (!justId) {
      call.reserve(EntryWriter.replyBytes(stream, candidates));
    }
    return new Delivery(call, key, groupName, consumerName);
  }

  private void take(Delivery delivery, StreamId id) {
    PendingEntry entry = delivery.group.pending().get(id);
    long before = entry == null ? 1 : entry.deliveryCount();
    long counted = justId ? before : Delivery.increment(before);
    delivery.claim(id, deliveryTime, retryCount >= 0 ? retryCount : counted);
    claimed.add(id);
  }

  private void replyClaimed(StreamValue stream) {
    EntryWriter writer = new EntryWriter(call.reply());
    if (justId) {
      writer.ids(claimed);
    } else {
      writer.entries(stream, claimed);
    }
  }
}
