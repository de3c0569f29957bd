package dev.cinnabar.lua.syntax;

import java.util.List;

/** A statement. Each {@code line} is the one that an error in that operation is reported on. */
public sealed interface Statement {
  record Declaration(List<Variable> variables, List<Expression> values) implements Statement {}

  record Assignment(List<Expression> targets, List<Expression> values, int line)
      implements Statement {}

  record Evaluation(Expression call) implements Statement {}

  record Block(List<Statement> body) implements Statement {}

  record If(List<Branch> branches, List<Statement> otherwise) implements Statement {}

  record Branch(Expression condition, List<Statement> body) {}

  record While(Expression condition, List<Statement> body, int line) implements Statement {}

  record Repeat(List<Statement> body, Expression condition, int line) implements Statement {}

  /** A numeric {@code for}, whose range is its start, limit and step. */
  record Count(Variable variable, List<Expression> range, List<Statement> body, int line)
      implements Statement {}

  /** A generic {@code for}, whose iterator, state and control value are three hidden locals. */
  record Iterate(Declaration hidden, List<Variable> variables, List<Statement> body, int line)
      implements Statement {}

  record Return(List<Expression> values) implements Statement {}

  record Break() implements Statement {}
}
