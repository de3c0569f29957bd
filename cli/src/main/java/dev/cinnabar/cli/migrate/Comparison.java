package dev.cinnabar.cli.migrate;

import java.util.List;
import java.util.function.LongSupplier;

/** Compares the source's keys with the target's, in value and deadline. */
final class Comparison implements Pass {
  private final LongSupplier clock;
  private final boolean mayBeMissing;
  private final Findings findings = new Findings();

  private Comparison(LongSupplier clock, boolean mayBeMissing) {
    this.clock = clock;
    this.mayBeMissing = mayBeMissing;
  }

  /** Finds the keys that a copy would have to overwrite. The clock is the later of both sides'. */
  static Comparison beforeCopy(LongSupplier clock) {
    return new Comparison(clock, true);
  }

  static Comparison afterCopy(LongSupplier clock) {
    return new Comparison(clock, false);
  }

  @Override
  public void take(int database, List<Item> items, Database target) {
    // After the copy, the target has under the name of a small value that same value.
    boolean mayBeLarge =
        mayBeMissing || !items.stream().allMatch(item -> item.content() instanceof Dumped);
    target.read(
        items,
        Item::key,
        mayBeLarge,
        (wanted, found) -> {
          for (int i = 0; i < found.size(); i++) {
            compare(database, wanted.get(i), found.get(i));
          }
        });
  }

  private void compare(int database, Item wanted, Item found) {
    if ((found.exists() || !mayBeMissing)
        && !isEqual(wanted, found)
        && !Item.isDue(wanted.deadline(), clock.getAsLong())) {
      findings.add(found.exists() ? "with another value or TTL" : "missing", database, wanted);
    }
  }

  /** A missing key equals a hash whose fields have all expired. */
  private boolean isEqual(Item wanted, Item found) {
    if (found.exists() && wanted.deadline() != found.deadline()) {
      return false;
    }
    try {
      return (wanted.content() instanceof Dumped dumped && dumped.hasSameBytesAs(found.content()))
          || Fingerprint.match(wanted.content(), found.content(), clock);
    } catch (Unmovable unreadable) {
      return false;
    }
  }

  Findings findings() {
    return findings;
  }
}
