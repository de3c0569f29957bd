package dev.cinnabar.lua.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads expressions by precedence climbing, and folds arithmetic on constants. */
final class ExpressionParser {
  /** Lua's registers, which the locals and the values of a list share. */
  private static final int MAX_VALUES = 250;

  private final Tokens tokens;
  private final Scope scope;

  ExpressionParser(Tokens tokens, Scope scope) {
    this.tokens = tokens;
    this.scope = scope;
  }

  Expression expression() {
    return bindingTighterThan(0);
  }

  List<Expression> list() {
    List<Expression> list = new ArrayList<>(List.of(expression()));
    while (tokens.accept(",")) {
      settleLast(list);
      list.add(expression());
      if (scope.size() + list.size() >= MAX_VALUES) {
        throw tokens.error("function or expression too complex");
      }
    }
    return list;
  }

  Expression function(boolean isMethod, int line) {
    return new Parser(tokens, new Scope(tokens, scope, line)).function(isMethod, line);
  }

  /** Reads {@code .name} or {@code :name} as a field of the table. */
  Expression field(Expression table) {
    tokens.take();
    return new Expression.Index(table, new Expression.Literal(tokens.name()), tokens.lastLine());
  }

  /** A name or parenthesized expression, with any fields and calls that follow it. */
  Expression suffixed() {
    Expression result = prefix();
    while (true) {
      switch (tokens.kind()) {
        case "." -> result = field(result);
        case "[" -> result = new Expression.Index(result, bracketed(), tokens.lastLine());
        case ":" -> {
          tokens.take();
          var method = new Expression.Method(tokens.name(), tokens.lastLine());
          result = invocation(settled(result), method);
        }
        case "(", "{", Lexer.STRING -> result = invocation(result, null);
        default -> {
          return result;
        }
      }
    }
  }

  private Expression bindingTighterThan(int limit) {
    tokens.descend();
    Expression left = unary();
    Operator operator = Operator.of(tokens.kind());
    while (operator != null && operator.leftBinding > limit) {
      tokens.take();
      left = binary(operator, settled(left), bindingTighterThan(operator.rightBinding));
      operator = Operator.of(tokens.kind());
    }
    tokens.ascend();
    return left;
  }

  private Expression binary(Operator operator, Expression left, Expression right) {
    Double a = constant(left);
    Double b = constant(right);
    if (operator.isArithmetic() && a != null && b != null) {
      double folded = operator.apply(a, b);
      if (Double.isFinite(folded)) {
        return new Expression.Literal(folded);
      }
    }
    for (Expression operand : List.of(left, right)) {
      if (operator.isArithmetic() && operand instanceof Expression.Local local) {
        local.variable().calculate();
      }
    }
    return new Expression.Binary(operator, left, right, tokens.lastLine());
  }

  private static @Nullable Double constant(Expression expression) {
    return expression instanceof Expression.Literal literal
            && literal.value() instanceof Double number
        ? number
        : null;
  }

  private Expression unary() {
    if (tokens.accept("not")) {
      return new Expression.Not(bindingTighterThan(Operator.UNARY_BINDING));
    } else if (tokens.accept("#")) {
      return new Expression.Length(bindingTighterThan(Operator.UNARY_BINDING), tokens.lastLine());
    } else if (!tokens.accept("-")) {
      return simple();
    }
    Expression operand = bindingTighterThan(Operator.UNARY_BINDING);
    Double number = constant(operand);
    return number == null
        ? new Expression.Negation(operand, tokens.lastLine())
        : new Expression.Literal(-number);
  }

  private Expression simple() {
    return switch (tokens.kind()) {
      case Lexer.NUMBER, Lexer.STRING, "nil" -> new Expression.Literal(tokens.take().value());
      case "true", "false" -> new Expression.Literal(tokens.take().kind().equals("true"));
      case "..." -> varargs();
      case "{" -> table();
      case "function" -> {
        tokens.take();
        yield function(false, tokens.line());
      }
      default -> suffixed();
    };
  }

  private Expression varargs() {
    if (!scope.variadic) {
      throw tokens.error("cannot use '...' outside a vararg function");
    }
    tokens.take();
    scope.usesVarargs = true;
    return new Expression.Varargs();
  }

  private Expression prefix() {
    if (tokens.at(Lexer.NAME)) {
      return scope.resolve(tokens.name());
    }
    int line = tokens.line();
    if (!tokens.accept("(")) {
      throw tokens.error("unexpected symbol");
    }
    Expression inner = expression();
    tokens.close(")", "(", line);
    boolean assigned = tokens.at("=");
    return constant(inner) != null && !assigned
        ? inner
        : new Expression.Parenthesized(settled(inner));
  }

  private Expression bracketed() {
    tokens.take();
    Expression key = expression();
    tokens.expect("]");
    return key;
  }

  private Expression invocation(Expression target, Expression.@Nullable Method method) {
    int line = tokens.line();
    List<Expression> arguments =
        switch (tokens.kind()) {
          case "{", Lexer.STRING -> List.of(simple());
          case "(" -> arguments(line);
          default -> throw tokens.error("function arguments expected");
        };
    return new Expression.Invocation(target, method, arguments, line);
  }

  private List<Expression> arguments(int line) {
    if (line != tokens.lastLine()) {
      throw tokens.error("ambiguous syntax (function call x new statement)");
    }
    tokens.take();
    if (tokens.accept(")")) {
      return List.of();
    }
    List<Expression> arguments = list();
    tokens.close(")", "(", line);
    settleLast(arguments);
    return arguments;
  }

  private Expression table() {
    int line = tokens.line();
    tokens.take();
    List<Expression.Field> fields = new ArrayList<>();
    boolean more = !tokens.at("}");
    if (!more) {
      tokens.take();
    }
    while (more) {
      Expression key = fieldKey();
      Expression value = expression();
      int valueLine = tokens.lastLine();
      more = (tokens.accept(",") || tokens.accept(";")) && !tokens.at("}");
      if (!more) {
        tokens.close("}", "{", line);
      }
      fields.add(new Expression.Field(key, key == null ? settled(value) : value, valueLine));
    }
    return new Expression.Table(fields);
  }

  private @Nullable Expression fieldKey() {
    boolean named = tokens.at(Lexer.NAME) && tokens.isFollowedBy("=");
    if (!named && !tokens.at("[")) {
      return null;
    }
    Expression key = named ? new Expression.Literal(tokens.name()) : bracketed();
    tokens.expect("=");
    return key;
  }

  private void settleLast(List<Expression> list) {
    list.set(list.size() - 1, settled(list.get(list.size() - 1)));
  }

  /** Lua reports a failed read on the line of the token that shows it to be a read. */
  private Expression settled(Expression expression) {
    if (expression instanceof Expression.Index index) {
      return new Expression.Index(index.table(), index.key(), tokens.lastLine());
    } else if (expression instanceof Expression.Global global) {
      return new Expression.Global(global.name(), tokens.lastLine());
    }
    return expression;
  }
}
