package dev.cinnabar.lua;

import dev.cinnabar.lua.syntax.Expression;
import dev.cinnabar.lua.syntax.Operator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the expressions of one function into nodes. */
final class ExpressionCompiler {
  private final Chunk chunk;
  private final Map<String, LuaString> strings;
  private final FrameLayout layout;

  /** How many calls and concatenations, which can allocate without bound, have been compiled. */
  private int allocators;

  /** Lua keeps one zero for a function's constants, with the sign of the first that it meets. */
  private @Nullable Double zero;

  ExpressionCompiler(Chunk chunk, Map<String, LuaString> strings, FrameLayout layout) {
    this.chunk = chunk;
    this.strings = strings;
    this.layout = layout;
  }

  Node compile(Expression expression) {
    int top = layout.top;
    Node node = node(expression);
    layout.top = top;
    return node;
  }

  /** Compiles operands, keeping in sight of a census those that wait while another allocates. */
  Node[] operands(List<Expression> expressions) {
    return operands(expressions, null);
  }

  /**
   * Compiles the operands of an operator or a store. Lua reads a local only when it does the
   * operation, so if a call in another operand could change one, the others go to {@code early}.
   */
  Node[] operands(List<Expression> expressions, @Nullable List<Step> early) {
    int allocatorsBefore = allocators;
    boolean hasSharedLocal = false;
    Node[] nodes = new Node[expressions.size()];
    int[] slots = new int[nodes.length];
    int[] allocatorsSoFar = new int[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      Expression expression = expressions.get(i);
      nodes[i] = compile(expression);
      allocatorsSoFar[i] = allocators;
      boolean inSight =
          expression instanceof Expression.Literal || expression instanceof Expression.Local;
      slots[i] = inSight ? -1 : layout.top++;
      hasSharedLocal |=
          i < nodes.length - 1
              && expression instanceof Expression.Local local
              && local.variable().isShared();
    }
    for (int i = 0; i < nodes.length; i++) {
      if (slots[i] >= 0 && early != null && hasSharedLocal && allocators > allocatorsBefore) {
        early.add(new Variables.SetSlot(layout.use(slots[i]), nodes[i]));
        nodes[i] = new Variables.Slot(slots[i]);
      } else if (slots[i] >= 0 && allocatorsSoFar[i] < allocators) {
        nodes[i] = new Variables.Kept(nodes[i], layout.use(slots[i]));
      }
    }
    return nodes;
  }

  NodeList list(List<Expression> expressions) {
    List<Node> nodes = List.of(operands(expressions));
    int last = nodes.size() - 1;
    return last >= 0 && expressions.get(last).isOpenEnded()
        ? NodeList.of(nodes.subList(0, last), nodes.get(last))
        : NodeList.of(nodes, null);
  }

  Field field(String name, Origin origin, int line) {
    return new Field(string(name), origin, line);
  }

  private LuaString string(String text) {
    return strings.computeIfAbsent(text, LuaString::of);
  }

  private Node node(Expression expression) {
    if (expression instanceof Expression.Literal literal) {
      return new Node.Constant(constant(literal.value()));
    } else if (expression instanceof Expression.Local local) {
      return layout.read(local.variable());
    } else if (expression instanceof Expression.Upvalue upvalue) {
      return upvalue.variable().isShared()
          ? new Variables.Shared(false, upvalue.index())
          : new Variables.Upvalue(upvalue.index());
    } else if (expression instanceof Expression.Global global) {
      return new Indexing.GetGlobal(field(global.name(), Origin.UNKNOWN, global.line()));
    } else if (expression instanceof Expression.Index index) {
      return index(index);
    } else if (expression instanceof Expression.Invocation call) {
      return invocation(call);
    } else if (expression instanceof Expression.Binary binary) {
      return binary(binary);
    } else if (expression instanceof Expression.Parenthesized group) {
      Node inner = compile(group.inner());
      return group.inner().isOpenEnded() ? new Invocation.FirstOnly(inner) : inner;
    } else if (expression instanceof Expression.Not not) {
      return new Logic.Not(compile(not.operand()));
    } else if (expression instanceof Expression.Negation minus) {
      return new Unary.Negation(compile(minus.operand()), Origin.of(minus.operand()), minus.line());
    } else if (expression instanceof Expression.Length length) {
      return new Unary.Length(
          compile(length.operand()), Origin.of(length.operand()), length.line());
    } else if (expression instanceof Expression.Table table) {
      return table(table.fields());
    } else if (expression instanceof Expression.Function function) {
      return closure(function);
    }
    return new Variables.Varargs();
  }

  private @Nullable Object constant(@Nullable Object value) {
    if (value instanceof Double number && number == 0) {
      zero = zero == null ? number : zero;
      return zero;
    }
    return value instanceof String text ? string(text) : value;
  }

  private Node index(Expression.Index index) {
    Origin origin = Origin.of(index.table());
    List<Step> early = new ArrayList<>();
    Node[] parts = operands(List.of(index.table(), index.key()), early);
    return index.key() instanceof Expression.Literal key && key.value() instanceof String name
        ? new Indexing.GetField(parts[0], field(name, origin, index.line()))
        : Flow.after(early, new Indexing.GetEntry(parts[0], parts[1], origin, index.line()));
  }

  private Node invocation(Expression.Invocation call) {
    Expression.Method method = call.method();
    Node target = compile(call.target());
    int slot = layout.top++;
    int allocatorsBefore = allocators;
    NodeList arguments = list(call.arguments());
    Origin origin = Origin.of(call.target());
    if (allocators > allocatorsBefore && origin.kind().isEmpty()) {
      target = new Variables.Kept(target, layout.use(slot));
    }
    allocators++;
    return method == null
        ? new Invocation(target, null, arguments, origin, call.line())
        : new Invocation(
            target,
            field(method.name(), origin, method.line()),
            arguments,
            new Origin("method", method.name()),
            call.line());
  }

  private Node binary(Expression.Binary binary) {
    Operator operator = binary.operator();
    if (operator == Operator.CONCAT) {
      return concatenation(binary);
    } else if (operator == Operator.AND || operator == Operator.OR) {
      return shortCircuit(binary);
    }
    List<Step> early = new ArrayList<>();
    return Flow.after(
        early, operation(binary, operands(List.of(binary.left(), binary.right()), early)));
  }

  private static Node operation(Expression.Binary binary, Node[] sides) {
    Operator operator = binary.operator();
    int line = binary.line();
    return switch (operator) {
      case LESS -> new Logic.Order(sides[0], sides[1], false, false, line);
      case AT_MOST -> new Logic.Order(sides[0], sides[1], false, true, line);
      case GREATER -> new Logic.Order(sides[0], sides[1], true, false, line);
      case AT_LEAST -> new Logic.Order(sides[0], sides[1], true, true, line);
      case EQUAL -> equality(binary, sides);
      case UNEQUAL -> new Logic.Not(equality(binary, sides));
      default ->
          new Arithmetic(
              operator,
              sides[0],
              sides[1],
              new Arithmetic.Operands(Origin.of(binary.left()), Origin.of(binary.right()), line));
    };
  }

  private static Node equality(Expression.Binary binary, Node[] sides) {
    boolean numeric = binary.left().looksNumeric() || binary.right().looksNumeric();
    return new Logic.Equality(sides[0], sides[1], numeric, binary.line());
  }

  private Node shortCircuit(Expression.Binary binary) {
    Deque<Expression> parts = new ArrayDeque<>();
    Expression rest = binary;
    while (rest instanceof Expression.Binary link && link.operator() == binary.operator()) {
      parts.addFirst(link.right());
      rest = link.left();
    }
    parts.addFirst(rest);
    return Logic.shortCircuit(binary.operator(), parts.stream().map(this::compile).toList());
  }

  private Node concatenation(Expression.Binary binary) {
    List<Expression> parts = new ArrayList<>();
    Expression rest = binary;
    while (rest instanceof Expression.Binary link && link.operator() == Operator.CONCAT) {
      parts.add(link.left());
      rest = link.right();
    }
    parts.add(rest);
    NodeList operands = NodeList.of(List.of(operands(parts)), null);
    allocators++;
    return new Concatenation(
        operands, parts.stream().map(Origin::of).toArray(Origin[]::new), binary.line());
  }

  private Node table(List<Expression.Field> fields) {
    int slot = layout.temporary().slot();
    List<Step> steps = new ArrayList<>();
    int filled = 0;
    int keys = 0;
    for (Expression.Field field : fields) {
      Expression key = field.key();
      if (key != null) {
        Node[] pair = operands(List.of(key, field.value()));
        layout.top = slot + 1;
        keys++;
        steps.add(new Constructors.Entry(slot, filled, pair[0], pair[1], field.line()));
      } else if (steps.size() == fields.size() - 1 && field.value().isOpenEnded()) {
        steps.add(new Constructors.OpenEnd(slot, filled, compile(field.value())));
      } else {
        steps.add(new Constructors.Item(slot, filled++, compile(field.value())));
      }
    }
    return new Constructors.NewTable(filled, keys, slot, Flow.sequence(steps));
  }

  private Node closure(Expression.Function function) {
    List<Node> captures = function.captures().stream().map(layout::capture).toList();
    return new Constructors.NewClosure(
        FunctionCompiler.compile(chunk, strings, function),
        NodeList.of(captures, null),
        captures.size());
  }
}
