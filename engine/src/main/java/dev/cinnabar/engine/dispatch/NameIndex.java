package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a command by the bytes of its name in either letter case, without allocating. */
final class NameIndex {
  private record Link(long start, int length, String name, Command command, @Nullable Link next) {}

  private static final int BUCKET_BITS = 9;

  private final @Nullable Link[] buckets = new Link[1 << BUCKET_BITS];
  private final List<Command> all = new ArrayList<>();

  void add(String name, Command command) {
    if (find(Bytes.of(name)) != null) {
      throw new IllegalStateException("The command " + command.name() + " is declared twice");
    }
    long start = start(Bytes.of(name));
    buckets[bucket(start)] = new Link(start, name.length(), name, command, buckets[bucket(start)]);
    all.add(command);
  }

  @Nullable Command find(byte[] name) {
    long start = start(name);
    for (Link link = buckets[bucket(start)]; link != null; link = link.next()) {
      if (link.start() == start
          && link.length() == name.length
          && (name.length <= Long.BYTES || Bytes.isWord(name, link.name()))) {
        return link.command();
      }
    }
    return null;
  }

  /** The first eight bytes in lower case, which is all of most names. */
  private static long start(byte[] name) {
    long start = 0;
    for (int i = 0; i < Math.min(name.length, Long.BYTES); i++) {
      start = start << Byte.SIZE | Bytes.lowerCase(name[i] & 0xff);
    }
    return start;
  }

  private static int bucket(long start) {
    return (int) ((start * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - BUCKET_BITS));
  }

  List<Command> all() {
    return all;
  }
}
