package dev.cinnabar.engine.access;

import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Expirer;
import dev.cinnabar.engine.dispatch.Guard;
import dev.cinnabar.engine.error.Errors;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** {@code DEBUG}, which is off unless the start says otherwise. */
final class DebugCommand {
  private static final long STOP_CHECK_NANOS = 10_000_000;
  private static final List<String> HELP =
      List.of(
          "DEBUG <subcommand> [<arg> [value] [opt] ...]. Subcommands are:",
          "SET-ACTIVE-EXPIRE <0|1>",
          "SLEEP <seconds>",
          "HELP");

  private enum Enabled {
    NO,
    YES,
    LOCAL
  }

  private final Setting<Enabled> enabled;
  private final Command command;
  private boolean expirySuspended;

  private DebugCommand(Core core) {
    enabled = declare(core, "enable-debug-command");
    command =
        core.commands()
            .family("server", "admin noscript loading stale runs_long")
            .add("debug", -2, "", this::debug);
  }

  static void install(Core core) {
    core.dispatcher().setGuard(Guard.Stage.PROTECTED_COMMANDS, new DebugCommand(core)::check);
    // These unlock nothing: there are no modules, and the data's place is fixed at the start.
    declare(core, "enable-module-command");
    declare(core, "enable-protected-configs");
  }

  private static Setting<Enabled> declare(Core core, String name) {
    return core.config().declare(name, Format.choice(Enabled.class), Enabled.NO).fixedAtStart();
  }

  private void check(Call call) {
    if (call.command().equals(command) && !isEnabledFor(call.client())) {
      throw Errors.error(
          "DEBUG command not allowed. If the enable-debug-command option is set to \"local\", you"
              + " can run it from a local connection, otherwise you need to set this option in the"
              + " configuration file, and then restart the server.");
    }
  }

  private boolean isEnabledFor(Client client) {
    return enabled.get() == Enabled.YES
        || (enabled.get() == Enabled.LOCAL && Logins.isLocal(client));
  }

  private void debug(Call call) {
    if (call.count() == 2 && call.take("HELP")) {
      call.reply().array(HELP.size());
      HELP.forEach(call.reply()::status);
      return;
    }
    if (call.count() == 3 && call.take("SLEEP")) {
      sleep(call.core(), call.nextDouble());
    } else if (call.count() == 3 && call.take("SET-ACTIVE-EXPIRE")) {
      suspendExpiry(call.core().expirer(), call.nextLong() == 0);
    } else {
      throw call.subcommandSyntax();
    }
    call.reply().ok();
  }

  /** Stalls every client, in real time, but not the engine's closing. */
  private static void sleep(Core core, double seconds) {
    long nanos = (long) (Math.max(0, seconds) * 1e9);
    long start = System.nanoTime();
    long left = nanos;
    while (left > 0 && !core.isStopping()) {
      LockSupport.parkNanos(Math.min(left, STOP_CHECK_NANOS));
      left = nanos - (System.nanoTime() - start);
    }
  }

  private void suspendExpiry(Expirer expirer, boolean suspend) {
    if (suspend && !expirySuspended) {
      expirer.suspend();
    } else if (!suspend && expirySuspended) {
      expirer.resume();
    }
    expirySuspended = suspend;
  }
}
