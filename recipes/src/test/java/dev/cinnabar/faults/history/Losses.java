package dev.cinnabar.faults.history;

import java.util.ArrayList;
import java.util.List;

/** The only times whose writes may be lost: from a replica's last confirmation to its promotion. */
final class Losses {
  private record Window(long start, long end) {}

  private final List<Window> windows = new ArrayList<>();

  void add(long start, long end) {
    windows.add(new Window(start, end));
  }

  boolean touch(long start, long end) {
    return windows.stream().anyMatch(window -> start <= window.end() && window.start() <= end);
  }

  boolean touch(Op op) {
    return touch(op.start(), op.end());
  }
}
