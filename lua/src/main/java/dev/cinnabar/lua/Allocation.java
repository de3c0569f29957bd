package dev.cinnabar.lua;

/** Something that takes memory on a script's behalf, and that a {@link Census} counts once. */
abstract class Allocation {
  /** The mark of what is shared between states, and so is neither counted nor marked. */
  static final int PERMANENT = -1;

  /** The number of the last census that met it. */
  int mark;

  /** Shows the census what this refers to, and gives its own size in bytes. */
  abstract long survey(Census census);
}
