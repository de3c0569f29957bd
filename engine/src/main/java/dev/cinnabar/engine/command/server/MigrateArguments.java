package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.text.Bytes;
import java.util.List;
import java.util.stream.IntStream;

/** Where {@code MIGRATE} has its keys. */
final class MigrateArguments {
  static final int KEY = 3;
  static final String KEY_FLAGS = "RW access delete";
  static final int FIRST_OPTION = 6;

  private MigrateArguments() {}

  static List<KeySpec.Use> keys(byte[][] args) {
    for (int i = FIRST_OPTION; i < args.length; i += 1 + credentialsAfter(args[i])) {
      if (Bytes.isWord(args[i], "KEYS")) {
        return IntStream.range(i + 1, args.length)
            .mapToObj(position -> KeySpec.Use.of(position, KEY_FLAGS))
            .toList();
      }
    }
    return List.of(KeySpec.Use.of(KEY, KEY_FLAGS));
  }

  /** How many arguments after this option are a user's name or password. */
  static int credentialsAfter(byte[] option) {
    if (Bytes.isWord(option, "AUTH2")) {
      return 2;
    }
    return Bytes.isWord(option, "AUTH") ? 1 : 0;
  }
}
