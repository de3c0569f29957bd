package dev.cinnabar.lua;

/** What the functions that were compiled from one source have in common. */
final class Chunk extends Allocation {
  /** A generous guess at the size of syntax tree and nodes, for each byte of source. */
  static final int BYTES_PER_CHARACTER = 32;

  /** How much of a name fits in the message of an error at run time, and of a syntax error. */
  private static final int RUN_WIDTH = 60;

  private static final int SYNTAX_WIDTH = 80;

  final String name;
  private final int sourceLength;

  Chunk(String name, int sourceLength) {
    int nul = name.indexOf(0);
    this.name = nul < 0 ? name : name.substring(0, nul);
    this.sourceLength = sourceLength;
  }

  String position(int line) {
    return label(RUN_WIDTH) + ":" + line + ": ";
  }

  LuaError syntaxError(String lineAndProblem) {
    return new LuaError(label(SYNTAX_WIDTH) + ":" + lineAndProblem);
  }

  private String label(int width) {
    if (name.startsWith("=")) {
      return name.substring(1, Math.min(name.length(), width));
    } else if (name.startsWith("@")) {
      int room = width - 8;
      return name.length() - 1 > room
          ? "..." + name.substring(name.length() - room)
          : name.substring(1);
    }
    int end = 0;
    while (end < Math.min(name.length(), width - 17) && "\r\n".indexOf(name.charAt(end)) < 0) {
      end++;
    }
    return "[string \"" + name.substring(0, end) + (end < name.length() ? "..." : "") + "\"]";
  }

  @Override
  long survey(Census census) {
    return 256 + name.length() + (long) sourceLength * BYTES_PER_CHARACTER;
  }
}
