package dev.cinnabar.cli.migrate;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.rdb.Payloads;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Slots;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a large value in the target, by ordinary commands of a bounded size. It grows under a
 * temporary name in the key's slot, and gets its own only when it is whole. So an interruption
 * leaves no half value: just the temporary key, which expires, and which the next run clears.
 */
final class Assembly implements Parts {
  private static final long TEMPORARY_MILLIS = Duration.ofHours(1).toMillis();
  private static final int BATCH_PARTS = 1000;

  private final Database target;
  private final Item item;
  private final String temporary;

  /** The command that takes many parts, and those that follow it in the same batch. */
  private final List<Object> gathering = new ArrayList<>();

  private final List<Object[]> following = new ArrayList<>();
  private int parts;
  private long bytes;
  private @Nullable StreamValue frame;

  Assembly(Database target, Item item) {
    this.target = target;
    this.item = item;
    byte[] hash = Fingerprint.newDigest().digest(item.key());
    temporary =
        "cinnabar-migrate:"
            + Slots.tag(Slots.of(item.key()))
            + HexFormat.of().formatHex(hash, 0, 16);
  }

  void run(boolean replace) {
    try {
      follow("UNLINK", temporary);
      send();
      item.content().tell(this);
      finish(replace);
    } catch (RuntimeException e) {
      target.write(Collections.singletonList(new Object[] {"UNLINK", temporary}));
      throw e;
    }
  }

  private void finish(boolean replace) {
    if (frame != null) {
      follow(
          "XSETID",
          temporary,
          frame.lastId().toString(),
          "ENTRIESADDED",
          frame.entriesAdded(),
          "MAXDELETEDID",
          frame.maxDeletedId().toString());
    }
    if (item.deadline() == NO_DEADLINE) {
      follow("PERSIST", temporary);
    } else {
      follow("PEXPIREAT", temporary, item.deadline());
    }
    send();
    if (replace) {
      // RENAME would free the old value at once, and stall the server.
      follow("UNLINK", item.key());
    }
    follow("RENAMENX", temporary, item.key());
    follow("UNLINK", temporary);
    send();
  }

  @Override
  public void chunk(byte[] chunk) {
    follow("APPEND", temporary, chunk);
    added(chunk.length);
  }

  @Override
  public void element(byte[] element) {
    gather("RPUSH", element);
    added(element.length);
  }

  @Override
  public void member(byte[] member) {
    gather("SADD", member);
    added(member.length);
  }

  @Override
  public void scored(byte[] member, double score) {
    gather("ZADD", score, member);
    added(member.length);
  }

  @Override
  public void field(byte[] name, byte[] value, long deadline) {
    if (Item.isDue(deadline, target.store().now())) {
      return;
    }
    if (deadline != NO_DEADLINE) {
      if (!target.store().hasFieldDeadlines()) {
        throw new Unmovable("with TTLs on hash fields, which need Redis 7.4 or Cinnabar");
      }
      follow("HPEXPIREAT", temporary, deadline, "FIELDS", 1, name);
    }
    gather("HSET", name, value);
    added((long) name.length + value.length);
  }

  /** The groups go as a payload, since no command makes an entry pending that has been deleted. */
  @Override
  public void frame(StreamValue stream) {
    frame = stream;
    StreamValue groups = stream.copy();
    groups.trimToLength(0, false, StreamValue.UNLIMITED);
    groups.setLastId(StreamId.MIN);
    groups.setMaxDeletedId(StreamId.MIN);
    byte[] payload = Payloads.encode(groups, target.store().payloadVersion());
    follow("RESTORE", temporary, TEMPORARY_MILLIS, payload);
  }

  @Override
  public void entry(StreamId id, List<byte[]> strings) {
    follow(Stream.concat(Stream.of("XADD", temporary, id.toString()), strings.stream()).toArray());
    added(strings.stream().mapToLong(string -> string.length).sum());
  }

  private void gather(String command, Object... words) {
    if (gathering.isEmpty()) {
      Collections.addAll(gathering, command, temporary);
    }
    Collections.addAll(gathering, words);
  }

  private void follow(Object... command) {
    following.add(command);
  }

  private void added(long size) {
    bytes += size;
    if (++parts == BATCH_PARTS || bytes >= Content.LARGE_BYTES) {
      follow("PEXPIRE", temporary, TEMPORARY_MILLIS);
      send();
    }
  }

  private void send() {
    if (!gathering.isEmpty()) {
      following.add(0, gathering.toArray());
    }
    for (Reply reply : target.write(following)) {
      CinnabarException failure = reply.failure().orElse(null);
      // A value that has expired on the way leaves nothing to rename.
      if (failure != null && !"ERR no such key".equals(failure.getMessage())) {
        throw target.store().refusal(item.toString(), failure);
      }
    }
    gathering.clear();
    following.clear();
    parts = 0;
    bytes = 0;
  }
}
