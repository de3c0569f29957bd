package dev.cinnabar.lua.syntax;

/** A local variable. How it is used is known only once its whole scope has been read. */
public final class Variable {
  private final String name;
  private final int slot;
  private int mentions;
  private int captors;
  private boolean reassigned;
  private boolean numeric;
  private boolean entry;
  private boolean operand;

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

  public boolean isUsed() {
    return mentions > 0 || captors > 0;
  }

  /** Whether an inner function uses it and it can change, so that a copy would not do. */
  public boolean isShared() {
    return captors > 0 && reassigned;
  }

  /** Whether it is likely to hold numbers. It may still hold anything. */
  public boolean isNumeric() {
    return (numeric || (entry && operand)) && !isShared();
  }

  /** Notes that the variable is given this value somewhere. */
  public void receives(Expression value) {
    numeric |= value.looksNumeric();
    entry |=
        value instanceof Expression.Index index && !(index.key() instanceof Expression.Literal);
  }

  /** Notes that it is given the values of a list, which may be numbers without a box. */
  void receivesEntries() {
    entry = true;
  }

  /** Notes that it is an operand of arithmetic. */
  void calculate() {
    operand = true;
  }

  void reassign() {
    reassigned = true;
  }

  /** Notes a use in the function that declares it. */
  void mention() {
    mentions++;
  }

  /** Notes that one more inner function uses it. */
  void capture() {
    captors++;
  }

  /** Undoes a {@link #capture}. */
  void release() {
    captors--;
  }
}
