package dev.cinnabar.cache;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.cache.Reading.State;
import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Reply;
import dev.cinnabar.time.Time;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Turns misses into loads, one for each entry in the whole fleet.
 *
 * <p>A caller claims the entry's lease, loads, and stores only if the lease is still its own. Every
 * write revokes the lease, so a value that was loaded before a write is never stored after it.
 * Other callers wait for the lease to end and then read the store. They never take the loader's
 * result directly, even in its process, as it may be older than a write that they have seen.
 *
 * <p>A bulk call finishes its own loads before it waits, so two cannot wait for each other. A
 * caller that has waited too long shares the lease: it loads too, and the first to finish stores.
 * That frees an entry from a hung loader, and ends a cycle of loaders on several threads.
 */
final class ReadThrough<V> {
  static final Duration DEFAULT_MAX_WAIT = Duration.ofSeconds(30);
  static final int BATCH = 1_000;

  private static final String STORED = "0";
  private static final String HELD = "1";

  /** The values of those ids that exist. */
  interface Loader<V> extends Function<Set<String>, Map<String, ? extends V>> {}

  private record Load(Thread thread, String id) {}

  /** What all instances of a recipe and name have in common. */
  private static final class Loads {
    final Set<Load> running = ConcurrentHashMap.newKeySet();
    final Timer times;
    final Counter failures;
    final Outcomes.Trouble longWaits;

    Loads(Kit kit) {
      times = kit.meters().timer("loads");
      failures = kit.meters().counter("load.failures");
      longWaits = Outcomes.of(kit).trouble("wait.timeouts", "Gave up waiting for another's load");
    }
  }

  private final Kit kit;
  private final Shelf<V> shelf;
  private final LoadLeases leases;
  private final Duration maxWait;
  private final Outcomes outcomes;
  private final Loads loads;

  ReadThrough(Kit kit, Shelf<V> shelf, Duration lease, Duration maxWait) {
    this.kit = kit;
    this.shelf = shelf;
    this.maxWait = maxWait;
    leases = new LoadLeases(kit, shelf, lease);
    outcomes = Outcomes.of(kit);
    loads = kit.shared(Loads.class, () -> new Loads(kit));
  }

  static <V> Loader<V> oneByOne(Function<String, Optional<V>> loader) {
    return ids -> {
      Map<String, V> values = new HashMap<>();
      for (String id : ids) {
        requireNonNull(loader.apply(id), "The loader returned null: use Optional.empty()")
            .ifPresent(value -> values.put(id, value));
      }
      return values;
    };
  }

  Optional<V> complete(String id, Reading<V> reading, Function<String, Optional<V>> loader) {
    return Optional.ofNullable(
        reading.isHit()
            ? reading.value()
            : complete(List.of(id), List.of(reading), oneByOne(loader)).get(id));
  }

  /** The values of these ids, in their order, with those loaded that the readings missed. */
  Map<String, V> complete(List<String> ids, List<Reading<V>> readings, Loader<V> loader) {
    Request request = new Request(loader);
    request.take(ids, readings);
    request.resolve();
    return Reading.values(ids, ids.stream().map(id -> Reading.hit(request.found.get(id))).toList());
  }

  /** Loads those entries again that still expire within a margin, unless another caller does. */
  void refresh(List<String> ids, long marginMillis, Loader<V> loader) {
    Request request = new Request(loader);
    ids.forEach(id -> request.margins.put(id, marginMillis));
    request.loadUnclaimed();
  }

  /** One call's misses. */
  private final class Request {
    final Map<String, V> found = new HashMap<>();

    /** The ids that are still to find, each with the margin to claim it by. */
    final Map<String, Long> margins = new LinkedHashMap<>();

    private final Loader<V> loader;
    private final List<String> heldByOthers = new ArrayList<>();
    private boolean outOfPatience;

    /** After one failure the store is left alone, as each further try could take a timeout. */
    private boolean storeFailed;

    Request(Loader<V> loader) {
      this.loader = loader;
    }

    void take(List<String> ids, List<Reading<V>> readings) {
      found.putAll(Reading.values(ids, readings));
      margins.clear();
      for (int i = 0; i < ids.size(); i++) {
        State state = readings.get(i).state();
        storeFailed |= state == State.UNAVAILABLE;
        if (state != State.HIT) {
          boolean replace = state == State.UNDECODABLE || outOfPatience;
          margins.put(ids.get(i), replace ? LoadLeases.ALWAYS : LoadLeases.IF_MISSING);
        }
      }
    }

    void resolve() {
      margins.keySet().forEach(this::refuseRecursion);
      loadUnclaimed();
      long deadline = kit.time().nanosAfter(maxWait);
      while (!margins.isEmpty()) {
        if (!heldByOthers.isEmpty() && !storeFailed) {
          awaitLoad(heldByOthers.get(0), deadline);
        }
        List<String> ids = List.copyOf(margins.keySet());
        if (kit.time().nanos() >= deadline) {
          outOfPatience = true;
          loads.longWaits.report(ids.get(0), "it took over " + maxWait);
        }
        if (!storeFailed) {
          take(ids, shelf.read(ids));
        }
        loadUnclaimed();
      }
    }

    private void refuseRecursion(String id) {
      if (loads.running.contains(new Load(Thread.currentThread(), id))) {
        throw new IllegalStateException(
            "The loader of '%s' in %s needs that same entry, so it could never end"
                .formatted(id, kit.name()));
      }
    }

    private void awaitLoad(String id, long deadline) {
      try {
        leases.awaitEnd(id, deadline);
      } catch (InterruptedException e) {
        throw Time.cancelled("the load of '%s' in %s".formatted(id, kit.name()));
      } catch (CinnabarException e) {
        noteFailure(id, e);
      }
    }

    void loadUnclaimed() {
      heldByOthers.clear();
      Portions.of(margins.keySet(), BATCH).forEach(this::claimAndLoad);
    }

    private void claimAndLoad(List<String> ids) {
      Set<String> own = new LinkedHashSet<>(ids);
      Map<String, String> tickets = new HashMap<>();
      attempt(ids, id -> leases.claim(id, margins.getOrDefault(id, 0L), outOfPatience))
          .forEach(
              (id, answer) -> {
                switch (answer) {
                  case STORED -> own.remove(id);
                  case HELD -> {
                    own.remove(id);
                    heldByOthers.add(id);
                  }
                  default -> tickets.put(id, answer);
                }
              });
      if (!own.isEmpty()) {
        loadAndStore(own, tickets);
        own.forEach(margins::remove);
      }
    }

    private void loadAndStore(Set<String> ids, Map<String, String> tickets) {
      EngineClock.Alarm renewal = leases.keepAlive(tickets);
      Map<String, Call> endings = new HashMap<>();
      try {
        load(ids);
        tickets.forEach((id, ticket) -> endings.put(id, shelf.fill(id, ticket, found.get(id))));
      } finally {
        tickets.forEach(
            (id, ticket) ->
                endings.computeIfAbsent(id, same -> LoadLeases.release(shelf.keys(id), ticket)));
        try {
          run(List.copyOf(endings.keySet()), id -> requireNonNull(endings.get(id)));
        } finally {
          renewal.cancel();
        }
      }
    }

    private void load(Set<String> ids) {
      List<Load> mine = ids.stream().map(id -> new Load(Thread.currentThread(), id)).toList();
      loads.running.addAll(mine);
      long start = kit.time().nanos();
      boolean returned = false;
      try {
        Map<String, ? extends V> values =
            requireNonNull(loader.apply(new LinkedHashSet<>(ids)), "The loader returned null");
        ids.forEach(id -> found.compute(id, (same, none) -> values.get(id)));
        returned = true;
      } finally {
        loads.failures.increment(returned ? 0 : 1);
        loads.times.record(kit.time().nanos() - start, NANOSECONDS);
        mine.forEach(loads.running::remove);
      }
    }

    private Map<String, String> attempt(List<String> ids, Function<String, Call> step) {
      return storeFailed ? Map.of() : run(ids, step);
    }

    /** The answers of those calls that succeeded, by id. */
    private Map<String, String> run(List<String> ids, Function<String, Call> step) {
      List<Reply> replies = ids.isEmpty() ? List.of() : kit.tryAll(ids.stream().map(step).toList());
      Map<String, String> answers = new LinkedHashMap<>();
      for (int i = 0; i < ids.size(); i++) {
        String id = ids.get(i);
        Reply reply = replies.get(i);
        reply
            .failure()
            .ifPresentOrElse(e -> noteFailure(id, e), () -> answers.put(id, reply.asString()));
      }
      return answers;
    }

    private void noteFailure(String id, CinnabarException failure) {
      storeFailed = true;
      outcomes.unavailable(id, failure);
    }
  }
}
