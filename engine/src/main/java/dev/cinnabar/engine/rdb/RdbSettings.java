package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;

/** The settings of the format. */
record RdbSettings(Setting<Boolean> compression, Setting<Boolean> checksum) {
  private enum Sanitizing {
    NO,
    YES,
    CLIENTS
  }

  static RdbSettings declare(Config config) {
    // Every payload is checked in full, whatever this one says.
    config.declare("sanitize-dump-payload", Format.choice(Sanitizing.class), Sanitizing.NO);
    return new RdbSettings(
        config.declare("rdbcompression", Format.yesOrNo(), true),
        config.declare("rdbchecksum", Format.yesOrNo(), true).fixedAtStart());
  }
}
