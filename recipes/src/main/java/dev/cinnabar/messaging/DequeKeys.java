package dev.cinnabar.messaging;

import dev.cinnabar.step.Key;
import java.util.List;
import java.util.stream.Stream;

/** The keys of one deque, in the order of {@code deques/deque.lua}. */
record DequeKeys(Key list) {
  List<Key> all() {
    return List.of(list, list.child("state"), list.child("leases"));
  }

  Key unreadable() {
    return list.child("unreadable");
  }

  List<Key> withUnreadable() {
    return Stream.concat(all().stream(), Stream.of(unreadable())).toList();
  }
}
