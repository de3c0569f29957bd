package dev.cinnabar.faults.history;

import dev.cinnabar.Cinnabar;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A use of one recipe, and what must hold of its history. */
interface Workload {
  /** How many {@link #all} gives. */
  int COUNT = 11;

  /** Does an op, and returns what the check needs to know of it. */
  String run(long number);

  /** Asserts the recipe's promises once the faults have ended, and returns its findings. */
  String check(List<Op> history, Losses losses);

  static Map<String, Workload> all(Cinnabar cinnabar, MeterRegistry meters, Path folder) {
    Map<String, Workload> all = new TreeMap<>(Writes.all(cinnabar));
    all.put("stock", new Sales(cinnabar));
    all.put("sequence", new Ids(cinnabar));
    all.put("locks", new Holds(cinnabar));
    all.put("follows", new Pairs(cinnabar, meters));
    all.put("worked-jobs", Deliveries.ofJobs(cinnabar, folder));
    all.put("worked-events", Deliveries.ofEvents(cinnabar, folder));
    return all;
  }
}
