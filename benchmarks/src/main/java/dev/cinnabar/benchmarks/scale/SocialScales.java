package dev.cinnabar.benchmarks.scale;

import java.util.List;

final class SocialScales {
  static final List<Scale> ALL = List.of();

  private SocialScales() {}
}
