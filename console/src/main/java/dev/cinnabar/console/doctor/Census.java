package dev.cinnabar.console.doctor;

import static dev.cinnabar.console.inspect.Amounts.count;
import static java.util.Comparator.comparingLong;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.Pipeline;
import dev.cinnabar.console.doctor.Report.BigKey;
import dev.cinnabar.console.doctor.Report.Severity;
import dev.cinnabar.console.doctor.Report.Share;
import dev.cinnabar.console.inspect.Amounts;
import dev.cinnabar.console.inspect.Printable;
import dev.cinnabar.console.inspect.Types;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.step.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks for each key's type, memory and deadline, and adds them up. */
final class Census {
  private static final int LISTED = 20;
  private static final int CITED = 5;
  private static final int NAME_BYTES = 300;
  private static final long NO_TTL = -1;

  private record Suspect(byte[] key, String type, long memory) {}

  private final Cinnabar store;
  private final Doctor.Limits limits;
  private final Map<String, Share> types = new HashMap<>();
  private final Prefixes prefixes = new Prefixes();
  private final Deadlines deadlines = new Deadlines();
  private List<BigKey> biggest = List.of();
  private long bigKeys;
  private long scanned;
  private long denied;
  private String denial = "";
  private @Nullable String lengthDenial;
  private boolean abandoned;

  Census(Cinnabar store, Doctor.Limits limits) {
    this.store = store;
    this.limits = limits;
  }

  void add(List<byte[]> keys) {
    Pipeline pipeline = store.pipeline();
    keys.forEach(
        key -> pipeline.add("TYPE", key).add("MEMORY", "USAGE", key).add("PEXPIRETIME", key));
    List<Reply> facts = pipeline.run();
    List<Suspect> suspects = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      try {
        add(
                keys.get(i),
                facts.get(3 * i).asString(),
                facts.get(3 * i + 1),
                facts.get(3 * i + 2).asLong())
            .ifPresent(suspects::add);
      } catch (RefusedException refusal) {
        denied++;
        denial = refusal.code();
      }
    }
    scanned += keys.size();
    measure(suspects);
  }

  /**
   * Asking for a key's length counts as a use of it, which would upset eviction. So that is asked
   * only of the few with enough memory to be big.
   */
  private Optional<Suspect> add(byte[] key, String type, Reply usage, long deadline) {
    if (type.equals(Types.ABSENT) || usage.isNull() || deadline < NO_TTL) {
      return Optional.empty();
    }
    Share share = new Share(type, 1, usage.asLong(), deadline == NO_TTL ? 1 : 0);
    types.merge(type, share, Share::plus);
    prefixes.add(key, share);
    if (deadline != NO_TTL) {
      deadlines.add(deadline, key);
    }
    return share.memory() > limitOf(type) && Types.lengthCommand(type).isPresent()
        ? Optional.of(new Suspect(key, type, share.memory()))
        : Optional.empty();
  }

  private long limitOf(String type) {
    return type.equals(Types.STRING) ? limits.stringBytes() : limits.elements();
  }

  private void measure(List<Suspect> suspects) {
    Pipeline pipeline = store.pipeline();
    suspects.forEach(
        suspect -> pipeline.add(Types.lengthCommand(suspect.type()).orElseThrow(), suspect.key()));
    List<Reply> lengths = pipeline.run();
    for (int i = 0; i < suspects.size(); i++) {
      Suspect suspect = suspects.get(i);
      try {
        long length = lengths.get(i).asLong();
        if (length > limitOf(suspect.type())) {
          String name = Printable.clipped(suspect.key(), NAME_BYTES);
          rank(new BigKey(name, suspect.type(), length, suspect.memory()));
        }
      } catch (RefusedException refusal) {
        // A key that has been replaced by one of another type is simply gone.
        if (!refusal.code().equals("WRONGTYPE")) {
          lengthDenial = refusal.getMessage();
        }
      }
    }
  }

  private void rank(BigKey key) {
    bigKeys++;
    biggest =
        Stream.concat(biggest.stream(), Stream.of(key))
            .distinct()
            .sorted(comparingLong(BigKey::memory).reversed())
            .limit(LISTED)
            .toList();
  }

  /** The scan has ended early, so no figure about keys can be relied on. */
  void abandon() {
    abandoned = true;
  }

  void conclude(Notes notes) {
    if (denied > 0) {
      notes.notChecked.add(
          count(denied, "key") + ": TYPE, MEMORY USAGE or PEXPIRETIME got " + denial);
    }
    if (abandoned || (denied > 0 && types.isEmpty())) {
      return;
    }
    concludeOnSizes(notes);
    concludeOnLifetimes(notes);
    deadlines.conclude(notes);
  }

  private void concludeOnSizes(Notes notes) {
    if (lengthDenial == null) {
      notes.measure(Measure.BIG_KEYS, (double) bigKeys);
    } else {
      notes.notChecked.add("Big keys: " + lengthDenial);
    }
    if (bigKeys > 0) {
      notes.find(
          Severity.WARNING,
          count(bigKeys, "big key"),
          biggest.stream().limit(CITED).map(Census::describe).toList(),
          "Reading or deleting one whole holds up every client, and a Cluster cannot spread it."
              + " Split it over several keys, read it in pages (HSCAN, SSCAN, ranges), and remove"
              + " it with UNLINK.");
    }
  }

  private static String describe(BigKey key) {
    String unit = key.type().equals(Types.STRING) ? "byte" : "element";
    return "%s: a %s of %s, in %s"
        .formatted(key.name(), key.type(), count(key.length(), unit), Amounts.bytes(key.memory()));
  }

  private void concludeOnLifetimes(Notes notes) {
    Share all = types.values().stream().reduce(new Share("", 0, 0, 0), Share::plus);
    double percent = Amounts.percent(all.keysWithoutTtl(), all.keys());
    notes.measure(Measure.NO_TTL_PERCENT, percent);
    if (all.keysWithoutTtl() > 0) {
      notes.find(
          Severity.NOTE,
          "%s without a TTL (%d%%)"
              .formatted(count(all.keysWithoutTtl(), "key"), Math.round(percent)),
          prefixes.shares().stream()
              .filter(share -> share.keysWithoutTtl() > 0)
              .sorted(comparingLong(Share::keysWithoutTtl).reversed())
              .limit(CITED)
              .map(share -> share.name() + ": " + count(share.keysWithoutTtl(), "key"))
              .toList(),
          "That is right for lasting data. Give caches, sessions and other temporary keys a TTL in"
              + " the command that writes them (SET … EX), or they stay until memory runs out.");
    }
  }

  long keysScanned() {
    return scanned;
  }

  List<BigKey> biggest() {
    return biggest;
  }

  List<Share> byType() {
    return largest(types.values().stream());
  }

  List<Share> byPrefix() {
    return largest(prefixes.shares().stream());
  }

  private static List<Share> largest(Stream<Share> shares) {
    return shares.sorted(comparingLong(Share::memory).reversed()).limit(LISTED).toList();
  }
}
