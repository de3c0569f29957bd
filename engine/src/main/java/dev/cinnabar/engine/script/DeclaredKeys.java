package dev.cinnabar.engine.script;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.text.ByteString;
import dev.cinnabar.engine.text.Bytes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds a script to the keys that it was given, for a client that wants no surprise on Cluster. */
final class DeclaredKeys {
  /** A script mostly passes on one of the first few arrays of {@code KEYS} itself. */
  private static final int COMPARED_BY_IDENTITY = 8;

  private static final int QUOTED_BYTES = 256;

  private final List<byte[]> keys;
  private @Nullable Set<ByteString> index;

  DeclaredKeys(List<byte[]> keys) {
    this.keys = keys;
  }

  void check(Call call) {
    List<KeySpec.Use> uses = call.command().findKeys(call.args());
    for (int i = 0; uses != null && i < uses.size(); i++) {
      byte[] key = call.arg(uses.get(i).position());
      if (!contains(key)) {
        throw new CommandException(
            "UNDECLARED The script touched %s, which is not in its keys"
                .formatted(Bytes.text(key, QUOTED_BYTES)));
      }
    }
  }

  private boolean contains(byte[] key) {
    for (int i = 0; i < Math.min(keys.size(), COMPARED_BY_IDENTITY); i++) {
      if (keys.get(i) == key) {
        return true;
      }
    }
    if (index == null) {
      index = new HashSet<>(keys.stream().map(ByteString::new).toList());
    }
    return index.contains(new ByteString(key));
  }
}
