package dev.cinnabar.benchmarks.scale;

import java.util.List;

final class AnalyticsScales {
  static final List<Scale> ALL = List.of();

  private AnalyticsScales() {}
}
