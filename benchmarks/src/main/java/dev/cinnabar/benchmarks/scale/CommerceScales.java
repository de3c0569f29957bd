package dev.cinnabar.benchmarks.scale;

import java.util.List;

final class CommerceScales {
  static final List<Scale> ALL = List.of();

  private CommerceScales() {}
}
