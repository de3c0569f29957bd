package dev.cinnabar.benchmarks;

import java.util.List;

final class QueueSuite implements Suite {
  @Override
  public List<String> rowNames() {
    return List.of();
  }

  @Override
  public void run(Run run) {}
}
