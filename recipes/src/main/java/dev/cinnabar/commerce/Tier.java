package dev.cinnabar.commerce;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.check.Require;

/** A rank of prize in a {@link Lottery}, and how many of it there are. */
public record Tier(String name, int prizes) {
  /** For all tiers together, since one step stores the result. */
  static final int MOST_PRIZES = 20_000;

  public Tier {
    requireNonNull(name, "name");
    Require.between("prizes", prizes, 1, MOST_PRIZES);
  }
}
