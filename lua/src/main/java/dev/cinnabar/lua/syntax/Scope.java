package dev.cinnabar.lua.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names that are visible in a function while it is being read. */
final class Scope {
  private static final int MAX_LOCALS = 200;
  private static final int MAX_UPVALUES = 60;

  private final Tokens tokens;
  private final @Nullable Scope outer;
  private final int definedOn;
  private final List<Variable> visible = new ArrayList<>();
  private final List<Expression.Reference> captures = new ArrayList<>();
  private int reserved;
  private int slots;

  boolean variadic;
  boolean usesVarargs;
  int loops;

  Scope(Tokens tokens, @Nullable Scope outer, int definedOn) {
    this.tokens = tokens;
    this.outer = outer;
    this.definedOn = definedOn;
  }

  /** Makes a local that stays out of sight until it is revealed. */
  Variable reserve(String name) {
    if (reserved == MAX_LOCALS) {
      throw tooMany(MAX_LOCALS, "local variables");
    }
    slots = Math.max(slots, reserved + 1);
    return new Variable(name, reserved++);
  }

  void reveal(List<Variable> variables) {
    visible.addAll(variables);
  }

  Variable declare(String name) {
    Variable variable = reserve(name);
    visible.add(variable);
    return variable;
  }

  int size() {
    return visible.size();
  }

  /** Ends the life of the locals made since the scope had this size. */
  void shrinkTo(int size) {
    visible.subList(size, visible.size()).clear();
    reserved = size;
  }

  Expression resolve(String name) {
    Expression found = find(name);
    if (found instanceof Expression.Local local) {
      local.variable().mention();
    }
    return found;
  }

  private Expression find(String name) {
    for (int i = visible.size() - 1; i >= 0; i--) {
      if (visible.get(i).name().equals(name)) {
        return new Expression.Local(visible.get(i));
      }
    }
    if (outer == null) {
      return new Expression.Global(name, tokens.lastLine());
    }
    Expression outside = outer.find(name);
    return outside instanceof Expression.Reference reference ? capture(reference) : outside;
  }

  private Expression capture(Expression.Reference outside) {
    if (!captures.contains(outside)) {
      if (captures.size() == MAX_UPVALUES) {
        throw tooMany(MAX_UPVALUES, "upvalues");
      }
      captures.add(outside);
      if (outside instanceof Expression.Local) {
        outside.variable().capture();
      }
    }
    return new Expression.Upvalue(captures.indexOf(outside), outside.variable());
  }

  Expression.Function finish(
      List<Variable> parameters, @Nullable Variable arg, List<Statement> body) {
    dropUnusedFunctions(body);
    return new Expression.Function(parameters, variadic, arg, !usesVarargs, body, captures, slots);
  }

  /**
   * Scripts cannot import, so they paste in helpers, and would make them all on every run. Going
   * backwards also finds those that only other unused ones call.
   */
  private static void dropUnusedFunctions(List<Statement> body) {
    for (int i = body.size() - 1; i >= 0; i--) {
      if (body.get(i) instanceof Statement.Declaration declaration
          && declaration.variables().stream().noneMatch(Variable::isUsed)
          && declaration.values().size() == 1
          && declaration.values().get(0) instanceof Expression.Function function) {
        body.remove(i);
        function.captures().stream()
            .filter(Expression.Local.class::isInstance)
            .forEach(local -> local.variable().release());
      }
    }
  }

  SyntaxError tooMany(int limit, String what) {
    String function = outer == null ? "main function" : "function at line " + definedOn;
    return new SyntaxError(tokens.line(), function + " has more than " + limit + " " + what);
  }
}
