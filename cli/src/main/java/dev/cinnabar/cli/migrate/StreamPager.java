package dev.cinnabar.cli.migrate;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.structure.stream.ConsumerGroup;
import dev.cinnabar.engine.structure.stream.StreamConsumer;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import dev.cinnabar.step.Reply;
import java.util.List;

/** Reads a stream from its store: the counters and groups, then the entries in pages. */
final class StreamPager {
  private static final int PENDING_PAGE = 1000;

  private final Cinnabar store;
  private final byte[] key;

  StreamPager(Cinnabar store, byte[] key) {
    this.store = store;
    this.key = key;
  }

  void tell(Parts parts) {
    parts.frame(readFrame());
    PageSize size = new PageSize();
    for (StreamId from = StreamId.MIN; from != null; ) {
      Reply page = store.call("XRANGE", key, from.toString(), "+", "COUNT", size.next());
      from = null;
      for (Reply entry : page.asList()) {
        StreamId id = id(entry.get(0));
        parts.entry(id, entry.get(1).asList().stream().map(size::count).toList());
        from = id.next();
      }
    }
  }

  private StreamValue readFrame() {
    Reply info = store.call("XINFO", "STREAM", key, "FULL", "COUNT", 1);
    StreamValue frame = new StreamValue();
    frame.setLastId(id(field(info, "last-generated-id")));
    frame.setMaxDeletedId(id(field(info, "max-deleted-entry-id")));
    frame.setEntriesAdded(field(info, "entries-added").asLong());
    for (Reply about : field(info, "groups").asList()) {
      ConsumerGroup group =
          frame.addGroup(
              field(about, "name").asBytes(),
              id(field(about, "last-delivered-id")),
              field(about, "entries-read")
                  .optional()
                  .map(Reply::asLong)
                  .orElse(ConsumerGroup.UNKNOWN));
      for (Reply consumer : field(about, "consumers").asList()) {
        long seen = field(consumer, "seen-time").asLong();
        group
            .addConsumer(field(consumer, "name").asBytes(), seen)
            .setActiveTime(consumer.asMap().getOrDefault("active-time", Reply.of(seen)).asLong());
      }
      readPending(group);
    }
    return frame;
  }

  private void readPending(ConsumerGroup group) {
    for (StreamId from = StreamId.MIN; from != null; ) {
      List<Reply> replies =
          store
              .pipeline()
              .add("XPENDING", key, group.name(), from.toString(), "+", PENDING_PAGE)
              .add("TIME")
              .run();
      long now = Store.millis(replies.get(1));
      from = null;
      for (Reply entry : replies.get(0).asList()) {
        StreamConsumer consumer = group.editConsumer(entry.get(1).asBytes());
        if (consumer == null) {
          throw MigrationException.sourceChanged("a stream gained a consumer");
        }
        StreamId id = id(entry.get(0));
        group.assign(id, consumer, now - entry.get(2).asLong(), entry.get(3).asLong());
        from = id.next();
      }
    }
  }

  private static Reply field(Reply map, String name) {
    return requireNonNull(map.asMap().get(name), () -> "XINFO gave no " + name);
  }

  private static StreamId id(Reply text) {
    String[] numbers = text.asString().split("-", -1);
    return new StreamId(Long.parseUnsignedLong(numbers[0]), Long.parseUnsignedLong(numbers[1]));
  }
}
