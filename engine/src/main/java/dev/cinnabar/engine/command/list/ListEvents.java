package dev.cinnabar.engine.command.list;

import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.list.End;

/** What can happen to a list. */
final class ListEvents {
  static final Event INSERT = Event.Group.LIST.event("linsert");
  static final Event SET = Event.Group.LIST.event("lset");
  static final Event REMOVE = Event.Group.LIST.event("lrem");
  static final Event TRIM = Event.Group.LIST.event("ltrim");

  private static final Event LPUSH = Event.Group.LIST.event("lpush");
  private static final Event RPUSH = Event.Group.LIST.event("rpush");
  private static final Event LPOP = Event.Group.LIST.event("lpop");
  private static final Event RPOP = Event.Group.LIST.event("rpop");

  private ListEvents() {}

  static Event push(End end) {
    return end == End.LEFT ? LPUSH : RPUSH;
  }

  static Event pop(End end) {
    return end == End.LEFT ? LPOP : RPOP;
  }
}
