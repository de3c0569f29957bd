package dev.cinnabar.writebehind;

import dev.cinnabar.check.Require;
import java.time.Duration;

/** The options of {@link WriteBehind}. */
record Pace(Duration interval, int batchSize, Duration lease) {
  static final Pace DEFAULT = new Pace(Duration.ofSeconds(1), 250, Duration.ofSeconds(30));

  Pace {
    Require.lifetime("interval", interval);
    Require.between("batchSize", batchSize, 1, 1000);
    Require.lifetime("lease", lease);
  }
}
