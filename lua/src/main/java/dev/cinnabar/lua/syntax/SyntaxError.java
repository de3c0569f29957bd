package dev.cinnabar.lua.syntax;

/** Source that is not Lua. The message begins with the line: {@code 3: unexpected symbol ...}. */
public final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1;

  SyntaxError(int line, String problem) {
    super(line + ": " + problem, null, false, false);
  }
}
