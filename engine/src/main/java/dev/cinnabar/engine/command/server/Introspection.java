package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.command.client.ClientCommands;
import dev.cinnabar.engine.dispatch.Core;

/** What operators ask of a server. */
public final class Introspection {
  private Introspection() {}

  public static void install(Core core) {
    InfoCommand.install(core);
    ProcessFacts.install(core);
    Activity.install(core);
    Latencies.install(core);
    MemoryCommands.install(core);
    Standalone.install(core);
    Unsupported.install(core);
    InertSettings.install(core.config());
    CommandCommands.install(core);
    ClientCommands.install(core);
    Monitors.install(core);
    SlowLog.install(core);
  }
}
