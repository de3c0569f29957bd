package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.text.Bytes;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/** Takes the passwords out of a command that others will see, whether it is well formed or not. */
final class Redaction {
  private static final byte[] REDACTED = Bytes.of("(redacted)");

  private Redaction() {}

  /** A copy of the arguments with which a call was made. */
  static byte[][] apply(Call call) {
    byte[][] args = call.sent();
    byte[][] shown = args.clone();
    switch (call.command().name()) {
      case "auth" -> hide(shown, 1, args.length);
      case "acl|setuser", "acl|getuser", "acl|deluser" -> hide(shown, 2, args.length);
      case "hello" -> hideAfter(args, shown, 1, word -> Bytes.isWord(word, "AUTH") ? 2 : 0);
      case "migrate" ->
          hideAfter(args, shown, MigrateArguments.FIRST_OPTION, MigrateArguments::credentialsAfter);
      case "config|set" -> hideSettings(call.core().config(), args, shown);
      default -> {}
    }
    return shown;
  }

  private static void hideAfter(
      byte[][] args, byte[][] shown, int from, ToIntFunction<byte[]> secrets) {
    for (int i = from; i < args.length; i++) {
      hide(shown, i + 1, secrets.applyAsInt(args[i]));
    }
  }

  /** An unknown name may be a secret setting's, mistyped. */
  private static void hideSettings(Config config, byte[][] args, byte[][] shown) {
    for (int i = 2; i < args.length; i++) {
      Setting<?> setting = config.find(Bytes.text(args[i]));
      boolean isName = i % 2 == 0;
      if (setting == null ? isName : setting.isSecret()) {
        hide(shown, i + 1, 1);
      }
    }
  }

  private static void hide(byte[][] shown, int from, int count) {
    Arrays.fill(shown, from, Math.min(shown.length, from + count), REDACTED);
  }
}
