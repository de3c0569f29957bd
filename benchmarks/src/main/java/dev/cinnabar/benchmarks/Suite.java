package dev.cinnabar.benchmarks;

import java.io.IOException;
import java.util.List;

/** Measurements that print as one table, or as one for each setting of the traffic. */
interface Suite {
  /** The names that {@code --rows} chooses from. */
  List<String> rowNames();

  /** Measures the chosen rows, of which there is at least one. */
  void run(Run run) throws IOException, InterruptedException;
}
