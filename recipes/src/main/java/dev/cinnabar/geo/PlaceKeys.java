package dev.cinnabar.geo;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Step;

/** The keys of one {@link Places}, as {@code places.lua} describes them. */
record PlaceKeys(Key positions, Key cells, Key deadlines) {
  static PlaceKeys of(Kit kit) {
    return new PlaceKeys(
        kit.home().common("positions"), kit.home().common("cells"), kit.home().common("deadlines"));
  }

  Call call(Step step) {
    return step.on(positions, cells, deadlines);
  }
}
