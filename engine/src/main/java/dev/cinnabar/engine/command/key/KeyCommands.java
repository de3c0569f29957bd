package dev.cinnabar.engine.command.key;

import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.dispatch.KeySpec.keys;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.Value;

/** Commands for keys of any type. */
public final class KeyCommands {
  private KeyCommands() {}

  public static void install(Core core) {
    CommandTable.Family family = core.commands().family("generic", "@keyspace");
    family.add("del", -2, "write brief", KeyCommands::delete, keys(1, -1, 1, "RM delete"));
    family.add("unlink", -2, "write fast", KeyCommands::delete, keys(1, -1, 1, "RM delete"));
    family.add("exists", -2, "readonly fast", KeyCommands::exists, keys(1, -1, 1, "RO"));
    family.add("touch", -2, "readonly fast", KeyCommands::touch, keys(1, -1, 1, "RO"));
    family.add("type", 2, "readonly fast", KeyCommands::type, key(1, "RO"));
    MoveCommands.declare(family);
    ExpiryCommands.declare(family);
    ListingCommands.declare(family);
    ObjectCommands.declare(family);
    DatabaseCommands.declare(core.commands().family("server", "@keyspace"));
  }

  private static void delete(Call call) {
    int deleted = 0;
    while (call.hasNext()) {
      deleted += call.db().delete(call.next(), Event.DEL) ? 1 : 0;
    }
    call.reply().integer(deleted);
  }

  private static void exists(Call call) {
    call.reply().integer(countKeys(call, false));
  }

  private static void touch(Call call) {
    call.reply().integer(countKeys(call, true));
  }

  /** Whether the keys count as used is up to the command, even under {@code CLIENT NO-TOUCH}. */
  private static int countKeys(Call call, boolean touching) {
    boolean usual = call.keyspace().isTouching();
    call.keyspace().setTouching(touching);
    int found = 0;
    while (call.hasNext()) {
      found += call.db().read(call.next()) == null ? 0 : 1;
    }
    call.keyspace().setTouching(usual);
    return found;
  }

  private static void type(Call call) {
    Value value = call.db().inspect(call.next());
    call.reply().status(value == null ? "none" : value.kind().label());
  }
}
