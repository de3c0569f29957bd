package dev.cinnabar.engine.error;

/** The errors that several families of commands share, in Redis's words. */
public final class Errors {
  private Errors() {}

  /** An error with the general code {@code ERR}. */
  public static CommandException error(String message) {
    return new CommandException("ERR " + message);
  }

  public static CommandException syntax() {
    return error("syntax error");
  }

  public static CommandException wrongType() {
    return new CommandException(
        "WRONGTYPE Operation against a key holding the wrong kind of value");
  }

  public static CommandException wrongArity(String command) {
    return error("wrong number of arguments for '" + command + "' command");
  }

  public static CommandException notAnInteger() {
    return error("value is not an integer or out of range");
  }

  public static CommandException notAFloat() {
    return error("value is not a valid float");
  }

  public static CommandException outOfRange(long min, long max) {
    return error("value is out of range, value must between " + min + " and " + max);
  }

  public static CommandException negative() {
    return error("value is out of range, must be positive");
  }

  public static CommandException noSuchKey() {
    return error("no such key");
  }

  public static CommandException invalidExpireTime(String command) {
    return error("invalid expire time in '" + command + "' command");
  }

  public static CommandException overflow() {
    return error("increment or decrement would overflow");
  }

  public static CommandException notFinite() {
    return error("increment would produce NaN or Infinity");
  }

  public static CommandException databaseOutOfRange() {
    return error("DB index is out of range");
  }

  public static CommandException overMaxMemory() {
    return new CommandException("OOM command not allowed when used memory > 'maxmemory'.");
  }

  public static CommandException repliesUnread() {
    return new CommandException("OOM command not allowed while so many replies are unread");
  }

  public static CommandException heapTooSmall(long bytes) {
    return new CommandException(
        "OOM command needs " + bytes + " bytes, more than is left of the engine's share of heap");
  }
}
