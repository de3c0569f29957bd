package dev.cinnabar.engine.script;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a script's shebang or a function's registration declares. */
public enum ScriptFlag {
  NO_WRITES,
  ALLOW_OOM,
  ALLOW_STALE,
  NO_CLUSTER,
  ALLOW_CROSS_SLOT_KEYS;

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static @Nullable ScriptFlag labelled(String label) {
    return Arrays.stream(values())
        .filter(flag -> flag.label().equals(label))
        .findAny()
        .orElse(null);
  }
}
