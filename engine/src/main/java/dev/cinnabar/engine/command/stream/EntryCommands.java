package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commands that add and remove a stream's entries. */
final class EntryCommands {
  private static final long NOT_GIVEN = -1;

  private EntryCommands() {}

  static void add(Call call) {
    byte[] key = call.next();
    Trim trim = new Trim();
    boolean mayCreate = true;
    while (call.hasNext() && !Ids.is(call.arg(call.position()), '*')) {
      if (call.take("NOMKSTREAM")) {
        mayCreate = false;
      } else if (!trim.takeOption(call)) {
        break;
      }
    }
    NewId wanted = call.hasNext() ? NewId.parse(call.next()) : NewId.FROM_CLOCK;
    trim.check(call, false);
    if (!call.hasNext() || call.remaining() % 2 != 0) {
      throw call.wrongArity();
    }
    wanted.checkAboveZero();
    if (mayCreate || call.db().peek(key, StreamValue.TYPE) != null) {
      append(call, key, wanted, trim);
    } else {
      call.reply().nil();
    }
  }

  private static void append(Call call, byte[] key, NewId wanted, Trim trim) {
    StreamValue stream = call.db().editOrCreate(key, StreamValue.TYPE);
    StreamId id = wanted.after(stream.lastId(), call.now());
    if (StreamValue.entryBytes(call.args(), call.position()) > StreamValue.MAX_ENTRY_BYTES) {
      throw Errors.error("Elements are too large to be stored");
    }
    stream.append(id, call.args(), call.position(), call.layout());
    long trimmed = trim.apply(stream, call.layout());
    call.db().changed(key, StreamEvents.ADD);
    if (trimmed > 0) {
      call.db().announce(key, StreamEvents.TRIM);
    }
    if (call.isLogging()) {
      List<Object> record = new ArrayList<>(List.of(call.arg(0), key));
      if (trimmed > 0) {
        record.addAll(List.of("MAXLEN", "=", stream.length()));
      }
      record.add(EntryWriter.format(id));
      record.addAll(call.rest());
      call.logAs(record.toArray());
    }
    new EntryWriter(call.reply()).id(id);
  }

  static void trim(Call call) {
    byte[] key = call.next();
    Trim trim = new Trim();
    while (call.hasNext()) {
      if (!trim.takeOption(call)) {
        throw Errors.syntax();
      }
    }
    trim.check(call, true);
    StreamValue stream = call.db().edit(key, StreamValue.TYPE);
    long trimmed = stream == null ? 0 : trim.apply(stream, call.layout());
    if (stream != null && trimmed > 0) {
      call.db().changed(key, StreamEvents.TRIM);
      if (trim.isApproximate()) {
        call.logAs("XTRIM", key, "MAXLEN", "=", stream.length());
      }
    }
    call.reply().integer(trimmed);
  }

  static void delete(Call call) {
    byte[] key = call.next();
    StreamValue stream = call.db().edit(key, StreamValue.TYPE);
    long deleted = 0;
    if (stream != null) {
      for (StreamId id : Ids.parseAll(call.rest())) {
        deleted += stream.delete(id) ? 1 : 0;
      }
    }
    if (deleted > 0) {
      call.db().changed(key, StreamEvents.DELETE);
    }
    call.reply().integer(deleted);
  }

  static void setId(Call call) {
    byte[] key = call.next();
    StreamId id = Ids.parse(call.next());
    long entriesAdded = NOT_GIVEN;
    StreamId maxDeletedId = StreamId.MIN;
    while (call.hasNext()) {
      if (call.take("ENTRIESADDED", 1)) {
        entriesAdded = call.nextLong();
        if (entriesAdded < 0) {
          throw Errors.error("entries_added must be positive");
        }
      } else if (call.take("MAXDELETEDID", 1)) {
        maxDeletedId = Ids.parse(call.next());
        requireAtLeast(id, maxDeletedId, "the provided max_deleted_entry_id");
      } else {
        throw Errors.syntax();
      }
    }
    setCounters(call.db().edit(key, StreamValue.TYPE), id, entriesAdded, maxDeletedId);
    StreamEvents.changedBesideEntries(call, key, StreamEvents.SET_ID);
    call.reply().ok();
  }

  private static void setCounters(
      @Nullable StreamValue stream, StreamId id, long entriesAdded, StreamId maxDeletedId) {
    if (stream == null) {
      throw Errors.noSuchKey();
    }
    requireAtLeast(id, stream.maxDeletedId(), "current max_deleted_entry_id");
    requireAtLeast(id, stream.lastEntryId(), "the target stream top item");
    if (entriesAdded != NOT_GIVEN) {
      if (entriesAdded < stream.length()) {
        throw Errors.error(
            "The entries_added specified in XSETID is smaller than the target stream length");
      }
      stream.setEntriesAdded(entriesAdded);
    }
    stream.setLastId(id);
    if (!maxDeletedId.equals(StreamId.MIN)) {
      stream.setMaxDeletedId(maxDeletedId);
    }
  }

  private static void requireAtLeast(StreamId id, StreamId least, String what) {
    if (id.isBefore(least)) {
      throw Errors.error("The ID specified in XSETID is smaller than " + what);
    }
  }
}
