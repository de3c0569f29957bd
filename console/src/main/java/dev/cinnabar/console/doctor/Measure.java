package dev.cinnabar.console.doctor;

import java.util.Locale;

/** A figure of a {@link Report} on which a threshold can be set. */
public enum Measure {
  BIG_KEYS,
  NO_TTL_PERCENT,
  EXPIRING_TOGETHER,
  MEMORY_PERCENT,
  RISKY_SETTINGS,
  SLOW_COMMANDS;

  /** Such as {@code big-keys}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
