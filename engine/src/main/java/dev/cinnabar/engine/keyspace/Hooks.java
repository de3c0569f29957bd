package dev.cinnabar.engine.keyspace;

import java.util.Arrays;

/**
 * Listeners that are on the list only while they have something to do, so that a feature which is
 * not in use costs a command nothing. A listener may leave or join while the list is being walked.
 */
public final class Hooks<T> {
  private T[] active;

  /** Takes an empty array of the listeners' type. */
  public Hooks(T[] none) {
    active = none;
  }

  public T[] active() {
    return active;
  }

  public void setActive(T listener, boolean wanted) {
    int index = Arrays.asList(active).indexOf(listener);
    if (wanted && index < 0) {
      active = Arrays.copyOf(active, active.length + 1);
      active[active.length - 1] = listener;
    } else if (!wanted && index >= 0) {
      T[] rest = Arrays.copyOf(active, active.length - 1);
      System.arraycopy(active, index + 1, rest, index, rest.length - index);
      active = rest;
    }
  }
}
