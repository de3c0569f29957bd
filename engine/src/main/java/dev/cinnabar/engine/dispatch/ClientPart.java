package dev.cinnabar.engine.dispatch;

/** What a feature keeps for one client, such as its subscriptions. */
public interface ClientPart {
  /** Undoes the feature's hold on the client, which has gone or has sent {@code RESET}. */
  default void release() {}

  /** Fills in the feature's share of the client's line in {@code CLIENT LIST}. */
  default void describe(Description description) {}

  /** A line of {@code CLIENT LIST} in the making. */
  interface Description {
    void flag(char letter);

    void field(String name, Object value);
  }
}
