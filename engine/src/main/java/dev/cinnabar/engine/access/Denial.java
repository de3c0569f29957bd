package dev.cinnabar.engine.access;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.text.Bytes;
import java.util.Locale;

/**
 * Why a client may not do something.
 *
 * @param position the argument at fault, or 0 for the command itself
 */
record Denial(Reason reason, int position) {
  /** From the vaguest to the most telling, for a user whose selectors each have their own. */
  enum Reason {
    COMMAND,
    KEY,
    AUTH,
    CHANNEL;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static final Denial OF_COMMAND = new Denial(Reason.COMMAND, 0);
  static final Denial OF_PASSWORD = new Denial(Reason.AUTH, 0);

  boolean tellsMoreThan(Denial other) {
    return reason == other.reason ? position > other.position : reason.compareTo(other.reason) > 0;
  }

  /** In full, for an administrator. */
  String explain(String user, Command command, byte[][] args) {
    String deed =
        reason == Reason.COMMAND
            ? "run the '" + command.name()
            : "access the '" + Bytes.text(args[position]);
    return "User " + user + " has no permissions to " + deed + "' " + reason.label();
  }

  /** The error for the client that made the call. */
  CommandException error(Call call) {
    if (call.origin() == Call.Origin.TRANSACTION) {
      return new CommandException(
          "NOPERM ACLs rules changed between the moment the transaction was accumulated and the"
              + " EXEC call. This command is no longer allowed for the following reason: no"
              + " permission to "
              + switch (reason) {
                case KEY -> "touch the specified keys";
                case CHANNEL -> "access one of the channels used as arguments";
                case COMMAND, AUTH -> "execute the command or subcommand";
              });
    }
    return new CommandException(
        reason == Reason.COMMAND
            ? "NOPERM " + explain(call.client().userName, call.command(), call.args())
            : "NOPERM No permissions to access a " + reason.label());
  }
}
