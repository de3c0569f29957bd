package dev.cinnabar.engine.error;

/** A command's error reply. The message starts with Redis's code, such as {@code WRONGTYPE}. */
public final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String text;

  /** An error reply is an answer and not a bug, so it has no stack trace to pay for. */
  public CommandException(String text) {
    this(text, false);
  }

  private CommandException(String text, boolean withStackTrace) {
    super(text, null, withStackTrace, withStackTrace);
    this.text = text;
  }

  /** The same error with the caller's stack trace, for an application to catch. */
  public CommandException thrownHere() {
    return new CommandException(text, true);
  }

  @Override
  public String getMessage() {
    return text;
  }

  /** The first word of the message. */
  public String code() {
    int space = text.indexOf(' ');
    return space < 0 ? text : text.substring(0, space);
  }
}
