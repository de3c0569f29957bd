package dev.cinnabar.engine.dispatch;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The waits for one key, by their turns. Any may leave while the line is being walked. */
final class WaitingLine {
  private final NavigableMap<Long, Wait> byTurn = new TreeMap<>();
  private int endingWithKey;

  /** A command that names the key twice waits once. */
  void add(Long turn, Wait wait) {
    endingWithKey += byTurn.put(turn, wait) == null && wait.endsWithKey ? 1 : 0;
  }

  void remove(Long turn) {
    Wait wait = byTurn.remove(turn);
    endingWithKey -= wait != null && wait.endsWithKey ? 1 : 0;
  }

  boolean isEmpty() {
    return byTurn.isEmpty();
  }

  /** Whether any is woken by the key's going. */
  boolean anyEndsWithKey() {
    return endingWithKey > 0;
  }

  Map.@Nullable Entry<Long, Wait> first() {
    return byTurn.firstEntry();
  }

  Map.@Nullable Entry<Long, Wait> after(Long turn) {
    return byTurn.higherEntry(turn);
  }
}
