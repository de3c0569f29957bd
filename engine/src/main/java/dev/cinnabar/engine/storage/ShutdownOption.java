package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.config.Format;
import java.util.EnumSet;
import java.util.Set;

/** A word that {@code SHUTDOWN} and the {@code shutdown-on-*} settings take. */
enum ShutdownOption {
  DEFAULT,
  SAVE,
  NOSAVE,
  /** Does not wait for replicas, of which there are none. */
  NOW,
  FORCE;

  static Format<Set<ShutdownOption>> format() {
    Format<ShutdownOption> word = Format.choice(ShutdownOption.class);
    return Format.of(
        text -> {
          Set<ShutdownOption> options = EnumSet.noneOf(ShutdownOption.class);
          for (String part : text.split(" ", -1)) {
            options.add(word.parse(part, DEFAULT));
          }
          if (conflict(options)) {
            throw new IllegalArgumentException(
                "shutdown options SAVE and NOSAVE can't be used simultaneously");
          }
          options.remove(DEFAULT);
          return options;
        },
        options ->
            options.isEmpty()
                ? word.print(DEFAULT)
                : String.join(" ", options.stream().map(word::print).toList()));
  }

  static boolean conflict(Set<ShutdownOption> options) {
    return options.contains(SAVE) && options.contains(NOSAVE);
  }
}
