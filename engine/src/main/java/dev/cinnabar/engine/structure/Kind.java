package dev.cinnabar.engine.structure;

import java.util.Locale;

/** The types that {@code TYPE} tells apart. */
public enum Kind {
  STRING,
  LIST,
  SET,
  ZSET,
  HASH,
  STREAM;

  private final String label = name().toLowerCase(Locale.ROOT);

  public String label() {
    return label;
  }
}
