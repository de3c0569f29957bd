package dev.cinnabar.lua;

import dev.cinnabar.lua.syntax.Expression;
import dev.cinnabar.lua.syntax.Statement;
import dev.cinnabar.lua.syntax.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the statements of one function into steps. */
final class FunctionCompiler {
  private final FrameLayout layout;
  private final ExpressionCompiler expressions;

  private FunctionCompiler(Chunk chunk, Map<String, LuaString> strings, int locals) {
    layout = new FrameLayout(locals);
    expressions = new ExpressionCompiler(chunk, strings, layout);
  }

  static Prototype compile(Chunk chunk, Expression.Function main) {
    Map<String, LuaString> strings = new HashMap<>();
    for (Metamethod event : Metamethod.values()) {
      strings.put(event.key.toString(), event.key);
    }
    return compile(chunk, strings, main);
  }

  /** The functions of a chunk share {@code strings}, so that equal constants are one object. */
  static Prototype compile(
      Chunk chunk, Map<String, LuaString> strings, Expression.Function function) {
    FunctionCompiler compiler = new FunctionCompiler(chunk, strings, function.slots());
    FrameLayout layout = compiler.layout;
    List<Step> steps = layout.adopt(function.parameters());
    Variable arg = function.arg();
    if (arg != null) {
      steps.add(
          layout.declare(
              arg, function.fillsArg() ? new Constructors.NewArg() : new Node.Constant(null)));
    }
    steps.addAll(compiler.block(function.body()));
    return new Prototype(
        chunk,
        body(steps),
        function.parameters().size(),
        function.variadic(),
        layout.slots(),
        layout.numbers());
  }

  private static Body body(List<Step> steps) {
    return new Body(Flow.sequence(steps));
  }

  private List<Step> block(List<Statement> statements) {
    List<Step> steps = new ArrayList<>();
    for (Statement statement : statements) {
      int top = layout.top;
      steps.addAll(statement(statement));
      layout.top = top;
    }
    return steps;
  }

  private List<Step> statement(Statement statement) {
    if (statement instanceof Statement.Declaration declaration) {
      return declare(declaration.variables(), declaration.values());
    } else if (statement instanceof Statement.Assignment assignment) {
      return assignment(assignment);
    } else if (statement instanceof Statement.Block inner) {
      return block(inner.body());
    } else if (statement instanceof Statement.Iterate loop) {
      return iterate(loop);
    }
    return List.of(step(statement));
  }

  private Step step(Statement statement) {
    if (statement instanceof Statement.Evaluation evaluation) {
      return new Flow.Discard(expressions.compile(evaluation.call()));
    } else if (statement instanceof Statement.If conditional) {
      return conditional(conditional);
    } else if (statement instanceof Statement.While loop) {
      return new Loop.While(
          expressions.compile(loop.condition()), body(block(loop.body())), loop.line());
    } else if (statement instanceof Statement.Repeat loop) {
      return new Loop.Repeat(
          body(block(loop.body())), expressions.compile(loop.condition()), loop.line());
    } else if (statement instanceof Statement.Count loop) {
      return count(loop);
    } else if (statement instanceof Statement.Return returning) {
      return returning(returning.values());
    }
    return Flow.BREAK;
  }

  private Step conditional(Statement.If conditional) {
    if (conditional.branches().size() == 1) {
      Statement.Branch branch = conditional.branches().get(0);
      return new Flow.If(
          expressions.compile(branch.condition()),
          Flow.sequence(block(branch.body())),
          conditional.otherwise().isEmpty() ? null : Flow.sequence(block(conditional.otherwise())));
    }
    List<Step> steps = new ArrayList<>();
    for (Statement.Branch branch : conditional.branches()) {
      steps.add(
          new Flow.Branch(
              expressions.compile(branch.condition()), Flow.sequence(block(branch.body()))));
    }
    steps.addAll(block(conditional.otherwise()));
    return new Flow.Choice(Flow.sequence(steps));
  }

  private Step count(Statement.Count loop) {
    Node[] range = expressions.operands(loop.range());
    int slot = layout.useNumber(loop.variable().slot());
    List<Step> steps = new ArrayList<>();
    if (loop.variable().isShared()) {
      steps.add(layout.declare(loop.variable(), new Variables.NumberSlot(slot)));
    }
    steps.addAll(block(loop.body()));
    return new Loop.Count(slot, range[0], range[1], range[2], body(steps), loop.line());
  }

  private List<Step> iterate(Statement.Iterate loop) {
    List<Variable> hidden = loop.hidden().variables();
    List<Step> steps = declare(hidden, loop.hidden().values());
    List<Variable> variables = loop.variables();
    int[] homes = variables.stream().mapToInt(layout::homeOf).toArray();
    List<Step> turn = layout.adopt(variables.stream().filter(Variable::isShared).toList());
    turn.addAll(block(loop.body()));
    steps.add(new Loop.Iterate(hidden.get(0).slot(), homes, body(turn), loop.line()));
    return steps;
  }

  private Step returning(List<Expression> values) {
    boolean isList = values.size() != 1 || values.get(0) instanceof Expression.Varargs;
    return new Flow.Return(isList ? expressions.list(values) : expressions.compile(values.get(0)));
  }

  /** Gives values to new variables, which have consecutive slots. */
  private List<Step> declare(List<Variable> variables, List<Expression> values) {
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < Math.max(variables.size(), values.size()); i++) {
      Node value = i < values.size() ? expressions.compile(values.get(i)) : new Node.Constant(null);
      int remaining = variables.size() - i;
      if (remaining <= 0) {
        steps.add(new Flow.Discard(value));
      } else if (remaining > 1 && i == values.size() - 1 && values.get(i).isOpenEnded()) {
        steps.add(new Variables.Spread(value, variables.get(i).slot(), remaining));
        steps.addAll(layout.adopt(variables.subList(i, variables.size())));
        break;
      } else {
        steps.add(layout.declare(variables.get(i), value));
      }
    }
    return steps;
  }

  private List<Step> assignment(Statement.Assignment assignment) {
    if (assignment.targets().size() > 1 || assignment.values().size() > 1) {
      return multipleAssignment(assignment);
    }
    Expression target = assignment.targets().get(0);
    return store(target, tableOrigin(target), assignment.values().get(0), assignment.line());
  }

  /** Computes every table, key and value into a temporary, then stores from right to left. */
  private List<Step> multipleAssignment(Statement.Assignment assignment) {
    List<Step> steps = new ArrayList<>();
    List<Expression> targets = new ArrayList<>();
    for (Expression target : assignment.targets()) {
      targets.add(
          target instanceof Expression.Index index
              ? new Expression.Index(
                  computed(index.table(), steps), computed(index.key(), steps), index.line())
              : target);
    }
    List<Variable> values = new ArrayList<>();
    for (int i = 0; i < targets.size(); i++) {
      values.add(layout.temporary());
      if (i < assignment.values().size()) {
        values.get(i).receives(assignment.values().get(i));
      }
    }
    steps.addAll(declare(values, assignment.values()));
    for (int i = targets.size() - 1; i >= 0; i--) {
      Origin origin = tableOrigin(assignment.targets().get(i));
      steps.addAll(
          store(targets.get(i), origin, new Expression.Local(values.get(i)), assignment.line()));
    }
    return steps;
  }

  private Expression computed(Expression expression, List<Step> steps) {
    if (expression instanceof Expression.Literal) {
      return expression;
    }
    Variable temporary = layout.temporary();
    temporary.receives(expression);
    steps.add(layout.declare(temporary, expressions.compile(expression)));
    return new Expression.Local(temporary);
  }

  private static Origin tableOrigin(Expression target) {
    return target instanceof Expression.Index index ? Origin.of(index.table()) : Origin.UNKNOWN;
  }

  private List<Step> store(Expression target, Origin origin, Expression value, int line) {
    if (target instanceof Expression.Local local) {
      return List.of(layout.assign(local.variable(), expressions.compile(value)));
    } else if (target instanceof Expression.Upvalue upvalue) {
      Variables.Shared variable = new Variables.Shared(false, upvalue.index());
      return List.of(new Variables.SetShared(variable, expressions.compile(value)));
    } else if (target instanceof Expression.Global global) {
      Field field = expressions.field(global.name(), origin, line);
      return List.of(new Indexing.SetGlobal(field, expressions.compile(value)));
    }
    Expression.Index index = (Expression.Index) target;
    List<Step> steps = new ArrayList<>();
    Node[] parts = expressions.operands(List.of(index.table(), index.key(), value), steps);
    steps.add(
        index.key() instanceof Expression.Literal key && key.value() instanceof String name
            ? new Indexing.SetField(parts[0], expressions.field(name, origin, line), parts[2])
            : new Indexing.SetEntry(
                parts[0], parts[1], parts[2], value.looksNumeric(), origin, line));
    return steps;
  }
}
