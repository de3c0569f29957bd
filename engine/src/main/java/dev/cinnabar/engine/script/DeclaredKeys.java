package dev.cinnabar.engine.script;

import static dev.cinnabar.engine.script.ScriptRunner.FIRST_KEY;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Flag;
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

  private final Call script;
  private final int count;
  private @Nullable Set<ByteString> index;

  /** The keys are so many of the arguments of the command that runs the script. */
  DeclaredKeys(Call script, int count) {
    this.script = script;
    this.count = count;
  }

  void check(Call call) {
    Command command = call.command();
    List<KeySpec> specs = command.keySpecs();
    if (specs.size() == 1 && specs.get(0).last() == 0 && !command.is(Flag.MOVABLEKEYS)) {
      check(call.arg(specs.get(0).index()));
      return;
    }
    List<KeySpec.Use> uses = command.findKeys(call.args());
    for (int i = 0; uses != null && i < uses.size(); i++) {
      check(call.arg(uses.get(i).position()));
    }
  }

  private void check(byte[] key) {
    if (!contains(key)) {
      throw new CommandException(
          "UNDECLARED The script touched %s, which is not in its keys"
              .formatted(Bytes.text(key, QUOTED_BYTES)));
    }
  }

  private boolean contains(byte[] key) {
    for (int i = 0; i < Math.min(count, COMPARED_BY_IDENTITY); i++) {
      if (script.arg(FIRST_KEY + i) == key) {
        return true;
      }
    }
    if (index == null) {
      index = new HashSet<>();
      for (int i = 0; i < count; i++) {
        index.add(new ByteString(script.arg(FIRST_KEY + i)));
      }
    }
    return index.contains(new ByteString(key));
  }
}
