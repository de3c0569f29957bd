package dev.cinnabar.engine.script;

import dev.cinnabar.engine.error.CommandException;

/** The two ways to run Lua, each with its own sandbox and its own command to kill it. */
enum Dialect {
  EVAL("SCRIPT KILL", "@user_script"),
  FUNCTION("FUNCTION KILL", "@user_function");

  private final String killCommand;
  final String chunkName;

  Dialect(String killCommand, String chunkName) {
    this.killCommand = killCommand;
    this.chunkName = chunkName;
  }

  CommandException busy() {
    return new CommandException(
        "BUSY Redis is busy running a script. You can only call "
            + killCommand
            + " or SHUTDOWN NOSAVE.");
  }
}
