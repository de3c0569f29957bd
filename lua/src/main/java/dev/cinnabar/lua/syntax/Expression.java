package dev.cinnabar.lua.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. Each {@code line} is the one that an error in that operation is reported on. */
public sealed interface Expression {
  /** Whether the value is probably a number. */
  default boolean looksNumeric() {
    return this instanceof Negation
        || this instanceof Length
        || (this instanceof Literal literal && literal.value() instanceof Double)
        || (this instanceof Reference name && name.variable().isNumeric())
        || (this instanceof Binary binary && binary.operator().isArithmetic())
        || (this instanceof Parenthesized group && group.inner().looksNumeric());
  }

  /** Whether it gives any number of values when it ends a list. */
  default boolean isOpenEnded() {
    return this instanceof Invocation || this instanceof Varargs;
  }

  /** Nil, a Boolean, a Double or a String. */
  record Literal(@Nullable Object value) implements Expression {}

  record Varargs() implements Expression {}

  /** The name of a variable of this function or of one around it. */
  sealed interface Reference extends Expression {
    Variable variable();
  }

  record Local(Variable variable) implements Reference {}

  record Upvalue(int index, Variable variable) implements Reference {}

  record Global(String name, int line) implements Expression {}

  record Index(Expression table, Expression key, int line) implements Expression {}

  /** {@code target(arguments)} or {@code target:method(arguments)}. */
  record Invocation(
      Expression target, @Nullable Method method, List<Expression> arguments, int line)
      implements Expression {}

  record Method(String name, int line) {}

  record Parenthesized(Expression inner) implements Expression {}

  record Binary(Operator operator, Expression left, Expression right, int line)
      implements Expression {}

  record Not(Expression operand) implements Expression {}

  record Negation(Expression operand, int line) implements Expression {}

  record Length(Expression operand, int line) implements Expression {}

  record Table(List<Field> fields) implements Expression {}

  /** A field of a table constructor; one without a key takes the next position. */
  record Field(@Nullable Expression key, Expression value, int line) {}

  /**
   * A function's definition.
   *
   * @param arg the hidden local of a variadic function
   * @param fillsArg whether {@code arg} gets the extra arguments, as it does if {@code ...} is
   *     unused
   * @param captures for each upvalue, the local or upvalue of the enclosing function that it is
   */
  record Function(
      List<Variable> parameters,
      boolean variadic,
      @Nullable Variable arg,
      boolean fillsArg,
      List<Statement> body,
      List<Reference> captures,
      int slots)
      implements Expression {}
}
