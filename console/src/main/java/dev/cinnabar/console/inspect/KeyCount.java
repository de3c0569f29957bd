package dev.cinnabar.console.inspect;

import dev.cinnabar.Cinnabar;

/** How far a scan has to go. */
public final class KeyCount {
  private KeyCount() {}

  /** The keys of all primaries, or 0 if the user may not know. */
  public static long of(Cinnabar store) {
    return store.primaries().stream()
        .mapToLong(
            primary ->
                Refusals.unlessRefused(() -> primary.call("DBSIZE").asLong(), reason -> {})
                    .orElse(0L))
        .sum();
  }
}
