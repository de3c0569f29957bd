package dev.cinnabar.benchmarks;

import java.util.List;

final class MigrateSuite implements Suite {
  @Override
  public List<String> rowNames() {
    return List.of();
  }

  @Override
  public void run(Run run) {}
}
