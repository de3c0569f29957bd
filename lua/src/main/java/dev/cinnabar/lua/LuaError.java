package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/** An error that a script can catch. It carries any value, and no Java stack trace. */
public final class LuaError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Object value;
  private @Nullable String chunkName;
  private int line;

  /** An error with exactly this value. {@link Call#error} makes a message with a position. */
  public LuaError(@Nullable Object value) {
    super(null, null, false, false);
    this.value = value instanceof String text ? LuaString.of(text) : value;
  }

  public @Nullable Object value() {
    return value;
  }

  /**
   * The name, as given to {@code compile}, of the chunk that raised the error or called the host
   * function that did. Null if no Lua code was running, as with a syntax error.
   */
  public @Nullable String chunkName() {
    return chunkName;
  }

  /** The line in that chunk, or 0. */
  public int line() {
    return line;
  }

  /** Records where it was raised, unless that is known. */
  LuaError raisedIn(Activation activation) {
    if (chunkName == null) {
      chunkName = activation.chunkName();
      line = activation.line();
    }
    return this;
  }

  @Override
  public String getMessage() {
    LuaString text = Lua.toText(value);
    return text == null ? "(error object is a " + Lua.typeName(value) + " value)" : text.toString();
  }
}
