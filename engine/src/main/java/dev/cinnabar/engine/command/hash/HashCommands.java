package dev.cinnabar.engine.command.hash;

import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;

/** Commands for hashes. */
public final class HashCommands {
  private HashCommands() {}

  public static void install(Core core) {
    CommandTable.Family family = core.commands().family("hash", "@hash");
    HashReads.declare(family);
    HashWrites.declare(family);
    FieldDeadlines.declare(family);
  }
}
