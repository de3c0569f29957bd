package dev.cinnabar.lua.syntax;

import org.jspecify.annotations.Nullable;

/** The parser's place in the source: the current token, and how deeply the syntax is nested. */
final class Tokens {

  private static final int MAX_NESTING = 200;

  private final Lexer lexer;
  private Lexer.Token current;
  private Lexer.@Nullable Token following;
  private int lastLine = 1;
  private int nesting;

  Tokens(byte[] source) {
    lexer = new Lexer(source);
    current = lexer.next();
  }

  String kind() {
    return current.kind();
  }

  /** The line of the current token. */
  int line() {
    return lexer.line();
  }

  /** The line of the token that was taken last. */
  int lastLine() {
    return lastLine;
  }

  boolean at(String kind) {
    return current.kind().equals(kind);
  }

  boolean isFollowedBy(String kind) {
    if (following == null) {
      following = lexer.next();
    }
    return following.kind().equals(kind);
  }

  Lexer.Token take() {
    Lexer.Token taken = current;
    lastLine = lexer.line();
    current = following == null ? lexer.next() : following;
    following = null;
    return taken;
  }

  boolean accept(String kind) {
    boolean found = at(kind);
    if (found) {
      take();
    }
    return found;
  }

  Lexer.Token expect(String kind) {
    if (!at(kind)) {
      throw error("'" + kind + "' expected");
    }
    return take();
  }

  String name() {
    return expect(Lexer.NAME).text();
  }

  void close(String closer, String opener, int openedOn) {
    if (!at(closer) && openedOn != line()) {
      throw error("'" + closer + "' expected (to close '" + opener + "' at line " + openedOn + ")");
    }
    expect(closer);
  }

  void descend() {
    if (++nesting > MAX_NESTING) {
      throw tooDeep();
    }
  }

  void ascend() {
    nesting--;
  }

  SyntaxError tooDeep() {
    return new SyntaxError(line(), "chunk has too many syntax levels");
  }

  SyntaxError error(String problem) {
    return lexer.error(problem, current.text());
  }
}
