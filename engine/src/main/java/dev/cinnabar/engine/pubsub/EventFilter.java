package dev.cinnabar.engine.pubsub;

import dev.cinnabar.engine.keyspace.Event.Group;
import java.util.EnumSet;
import java.util.Set;

/**
 * The value of {@code notify-keyspace-events}.
 *
 * @param byKey whether to publish the event on its key's channel: {@code K}
 * @param byEvent whether to publish the key on its event's channel: {@code E}
 */
record EventFilter(Set<Group> groups, boolean byKey, boolean byEvent) {
  static EventFilter parse(String letters) {
    Set<Group> groups = EnumSet.noneOf(Group.class);
    for (int i = 0; i < letters.length(); i++) {
      char letter = letters.charAt(i);
      if (letter == 'A') {
        groups.addAll(groupsOfA());
      } else if (letter != 'K' && letter != 'E') {
        groups.add(groupOf(letter));
      }
    }
    return new EventFilter(groups, letters.contains("K"), letters.contains("E"));
  }

  private static Set<Group> groupsOfA() {
    return EnumSet.complementOf(EnumSet.of(Group.NEW, Group.MISS));
  }

  private static Group groupOf(char letter) {
    for (Group group : Group.values()) {
      if (group.letter() == letter) {
        return group;
      }
    }
    throw new IllegalArgumentException("Invalid event class character. Use 'Ag$lshzxeKEtmdn'.");
  }

  boolean passesAny() {
    return (byKey || byEvent) && !groups.isEmpty();
  }

  /** As Redis prints it, which leaves out an {@code n} beside {@code A}. */
  String print() {
    StringBuilder letters = new StringBuilder();
    if (groups.containsAll(groupsOfA())) {
      letters.append('A');
    } else {
      groups.stream().filter(group -> group != Group.MISS).forEach(g -> letters.append(g.letter()));
    }
    letters.append(byKey ? "K" : "").append(byEvent ? "E" : "");
    return letters.append(groups.contains(Group.MISS) ? "m" : "").toString();
  }
}
