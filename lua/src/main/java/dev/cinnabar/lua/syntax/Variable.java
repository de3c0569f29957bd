package dev.cinnabar.lua.syntax;

/** A local variable. How it is used is known only once its whole scope has been read. */
public final class Variable {
  private final String name;
  private final int slot;
  private boolean captured;
  private boolean numeric;

  public Variable(String name, int slot) {
    this.name = name;
    this.slot = slot;
  }

  public String name() {
    return name;
  }

  public int slot() {
    return slot;
  }

  /** Whether an inner function uses it. */
  public boolean isCaptured() {
    return captured;
  }

  /** Whether it is likely to hold numbers. It may still hold anything. */
  public boolean isNumeric() {
    return numeric && !captured;
  }

  /** Notes that the variable is given this value somewhere. */
  public void receives(Expression value) {
    numeric |= value.looksNumeric();
  }

  void capture() {
    captured = true;
  }
}
