package dev.cinnabar.engine.eviction;

import dev.cinnabar.engine.keyspace.AccessClock;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Entries;
import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Sampler;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Chooses the keys to evict. Keeping all keys in order would cost memory and time on every read, so
 * each eviction samples a few keys of every database, and the best candidates so far wait in a
 * short list. One that has been used, given another deadline or removed since is passed over.
 */
final class Victims {
  private static final int SHORT_LIST = 16;

  private record Candidate(Database db, byte[] key, int stamp, long deadline, long worth) {}

  private final Keyspace keyspace;
  private final RandomGenerator random;
  private final Sampler sampler;

  /** The one worth least is last. */
  private final List<Candidate> candidates = new ArrayList<>();

  private Policy policy = Policy.NOEVICTION;

  Victims(Keyspace keyspace, RandomGenerator random) {
    this.keyspace = keyspace;
    this.random = random;
    sampler = new Sampler(random);
  }

  void follow(Policy newPolicy) {
    policy = newPolicy;
    candidates.clear();
  }

  /** False if the policy lets no key go. */
  boolean evictOne(int samples) {
    while (policy != Policy.NOEVICTION && sample(samples)) {
      while (!candidates.isEmpty()) {
        if (evict(candidates.remove(candidates.size() - 1))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean sample(int samples) {
    int count = policy.order == Policy.Order.RANDOM ? 1 : samples;
    boolean any = false;
    for (Database db : keyspace.databases()) {
      if (Sampler.eligible(db.table(), policy.needsDeadline) > 0) {
        any = true;
        sampler.sample(db.table(), policy.needsDeadline, count, place -> consider(db, place));
      }
    }
    return any;
  }

  private void consider(Database db, long place) {
    int stamp = Entries.stamp(db.table(), place);
    long deadline = db.table().deadline(place);
    long worth = worth(stamp, deadline);
    int at = 0;
    while (at < candidates.size() && candidates.get(at).worth > worth) {
      at++;
    }
    if (at > 0 || candidates.size() < SHORT_LIST) {
      candidates.add(at, new Candidate(db, db.table().key(place), stamp, deadline, worth));
    }
    if (candidates.size() > SHORT_LIST) {
      candidates.remove(0);
    }
  }

  private long worth(int stamp, long deadline) {
    long now = keyspace.now();
    return switch (policy.order) {
      case LEAST_RECENT -> now / 1000 - AccessClock.idleSeconds(stamp, now);
      case LEAST_FREQUENT -> keyspace.accessClock().frequency(stamp, now);
      case SOONEST_DEADLINE -> deadline;
      case RANDOM -> random.nextLong();
    };
  }

  private static boolean evict(Candidate candidate) {
    HashTable<Object> table = candidate.db.table();
    long place = table.find(candidate.key);
    boolean unchanged =
        place >= 0
            && Entries.stamp(table, place) == candidate.stamp
            && table.deadline(place) == candidate.deadline;
    if (unchanged) {
      candidate.db.evict(candidate.key);
    }
    return unchanged;
  }
}
