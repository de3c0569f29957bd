package dev.cinnabar.benchmarks.scale;

import java.util.List;

final class RankingScales {
  static final List<Scale> ALL = List.of();

  private RankingScales() {}
}
