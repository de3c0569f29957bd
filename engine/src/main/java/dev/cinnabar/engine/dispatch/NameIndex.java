package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a command by the bytes of its name in either letter case, without allocating. */
final class NameIndex {
  private record Link(String name, Command command, @Nullable Link next) {}

  private static final int BUCKETS = 512;
  private static final int LONGEST_NAME = 64;

  private final @Nullable Link[] buckets = new Link[BUCKETS];
  private final List<Command> all = new ArrayList<>();

  void add(String name, Command command) {
    byte[] bytes = Bytes.of(name);
    if (find(bytes) != null) {
      throw new IllegalStateException("The command " + command.name() + " is declared twice");
    }
    buckets[bucket(bytes)] = new Link(name, command, buckets[bucket(bytes)]);
    all.add(command);
  }

  @Nullable Command find(byte[] name) {
    if (name.length > LONGEST_NAME) {
      return null;
    }
    for (Link link = buckets[bucket(name)]; link != null; link = link.next()) {
      if (Bytes.isWord(name, link.name())) {
        return link.command();
      }
    }
    return null;
  }

  private static int bucket(byte[] name) {
    int hash = 0;
    for (byte character : name) {
      hash = hash * 31 + (character | 0x20);
    }
    return hash & (BUCKETS - 1);
  }

  List<Command> all() {
    return all;
  }
}
