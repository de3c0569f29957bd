package dev.cinnabar.messaging;

import dev.cinnabar.check.Require;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a log in pages. A cursor holds a version, so pages neither skip nor repeat. */
record Replay<T>(Kit kit, Key stream, Parcels<T> parcels) {
  /** Lua counts exactly up to here. */
  static final long MAX_VERSION = (1L << 53) - 1;

  private static final Step READ = Step.readScript(Replay.class, "log/read.lua");

  Page<Event<T>> after(long version, Cursor cursor) {
    long start =
        cursor
            .position(stream.name(), at -> requireVersion(Long.parseLong(at.get(0))))
            .orElse(requireVersion(version));
    Reply reply = kit.run(READ.on(stream).with(start, cursor.size()));
    List<Event<T>> events = new ArrayList<>();
    for (Reply entry : reply.get(0).asList()) {
      EventId id = EventId.parse(entry.get(0).asString());
      try {
        events.add(id.with(parcels.decode(entry.get(1))));
      } catch (CodecException e) {
        if (events.isEmpty()) {
          throw new CodecException(
              "The event of version " + id.version() + " in " + stream + " cannot be decoded", e);
        }
        return followed(events, cursor);
      }
    }
    return reply.get(1).asBoolean() ? followed(events, cursor) : Page.last(events);
  }

  private Page<Event<T>> followed(List<Event<T>> events, Cursor cursor) {
    long last = events.get(events.size() - 1).version();
    return new Page<>(events, Optional.of(cursor.at(stream.name(), last)));
  }

  private static long requireVersion(long version) {
    return Require.between("version", version, 0, MAX_VERSION);
  }
}
