package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.keyspace.Event;

/** The keyspace events of streams. */
final class StreamEvents {
  static final Event ADD = Event.Group.STREAM.event("xadd");
  static final Event TRIM = Event.Group.STREAM.event("xtrim");
  static final Event DELETE = Event.Group.STREAM.event("xdel");
  static final Event SET_ID = Event.Group.STREAM.event("xsetid");
  static final Event CREATE_GROUP = Event.Group.STREAM.event("xgroup-create");
  static final Event SET_GROUP_ID = Event.Group.STREAM.event("xgroup-setid");
  static final Event DESTROY_GROUP = Event.Group.STREAM.event("xgroup-destroy");
  static final Event CREATE_CONSUMER = Event.Group.STREAM.event("xgroup-createconsumer");
  static final Event DELETE_CONSUMER = Event.Group.STREAM.event("xgroup-delconsumer");

  private StreamEvents() {}

  /** Reports a change that leaves the entries alone: subscribers hear of it, watchers do not. */
  static void changedBesideEntries(Call call, byte[] key, Event event) {
    call.db().changedQuietly(key);
    call.db().announce(key, event);
  }
}
