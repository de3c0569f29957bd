package dev.cinnabar.benchmarks.scale;

import java.util.List;

final class GeoScales {
  static final List<Scale> ALL = List.of();

  private GeoScales() {}
}
