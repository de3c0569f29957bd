package dev.cinnabar.lua.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the statements of one function by recursive descent. */
public final class Parser {
  private static final Set<String> BLOCK_ENDS = Set.of("else", "elseif", "end", "until", Lexer.END);
  private static final int MAX_TARGETS = 200;
  private static final Expression ONE = new Expression.Literal(1.0);

  private final Tokens tokens;
  private final Scope scope;
  private final ExpressionParser expressions;

  Parser(Tokens tokens, Scope scope) {
    this.tokens = tokens;
    this.scope = scope;
    expressions = new ExpressionParser(tokens, scope);
  }

  /**
   * Reads a whole chunk as the body of a variadic function.
   *
   * @throws SyntaxError if it is not Lua
   */
  public static Expression.Function parse(byte[] source) {
    Tokens tokens = new Tokens(source);
    Scope scope = new Scope(tokens, null, 0);
    scope.variadic = true;
    List<Statement> body = new Parser(tokens, scope).statements();
    tokens.expect(Lexer.END);
    return scope.finish(List.of(), null, body);
  }

  /** Reads a function from its opening parenthesis to its {@code end}. */
  Expression.Function function(boolean isMethod, int line) {
    List<Variable> parameters = new ArrayList<>();
    tokens.expect("(");
    if (isMethod) {
      parameters.add(scope.declare("self"));
    }
    boolean more = !tokens.at(")");
    while (more) {
      if (tokens.accept("...")) {
        scope.variadic = true;
      } else if (tokens.at(Lexer.NAME)) {
        parameters.add(scope.declare(tokens.name()));
      } else {
        throw tokens.error("<name> or '...' expected");
      }
      more = !scope.variadic && tokens.accept(",");
    }
    Variable arg = scope.variadic ? scope.declare("arg") : null;
    tokens.expect(")");
    List<Statement> body = statements();
    tokens.close("end", "function", line);
    return scope.finish(parameters, arg, body);
  }

  private List<Statement> statements() {
    List<Statement> statements = new ArrayList<>();
    tokens.descend();
    boolean last = false;
    while (!last && !BLOCK_ENDS.contains(tokens.kind())) {
      last = tokens.at("return") || tokens.at("break");
      statements.add(statement());
      tokens.accept(";");
    }
    tokens.ascend();
    return statements;
  }

  private List<Statement> block() {
    int size = scope.size();
    List<Statement> body = statements();
    scope.shrinkTo(size);
    return body;
  }

  private Statement statement() {
    int line = tokens.line();
    return switch (tokens.kind()) {
      case "if" -> conditional(line);
      case "while" -> whileLoop(line);
      case "do" -> doBlock(line);
      case "for" -> forLoop(line);
      case "repeat" -> repeatLoop(line);
      case "function" -> namedFunction(line);
      case "local" -> declaration();
      case "return" -> returning();
      case "break" -> breaking();
      default -> callOrAssignment();
    };
  }

  private Statement conditional(int line) {
    List<Statement.Branch> branches = new ArrayList<>();
    do {
      tokens.take();
      Expression condition = expressions.expression();
      tokens.expect("then");
      branches.add(new Statement.Branch(condition, block()));
    } while (tokens.at("elseif"));
    List<Statement> otherwise = tokens.accept("else") ? block() : List.of();
    tokens.close("end", "if", line);
    return new Statement.If(branches, otherwise);
  }

  private Statement doBlock(int line) {
    tokens.take();
    List<Statement> body = block();
    tokens.close("end", "do", line);
    return new Statement.Block(body);
  }

  private Statement whileLoop(int line) {
    tokens.take();
    Expression condition = expressions.expression();
    tokens.expect("do");
    return new Statement.While(condition, loopBody("while", line), line);
  }

  private List<Statement> loopBody(String keyword, int line) {
    scope.loops++;
    List<Statement> body = block();
    scope.loops--;
    tokens.close("end", keyword, line);
    return body;
  }

  private Statement repeatLoop(int line) {
    tokens.take();
    int size = scope.size();
    scope.loops++;
    List<Statement> body = statements();
    scope.loops--;
    tokens.close("until", "repeat", line);
    Expression condition = expressions.expression();
    scope.shrinkTo(size);
    return new Statement.Repeat(body, condition, line);
  }

  private Statement forLoop(int line) {
    tokens.take();
    int size = scope.size();
    String name = tokens.name();
    if (!tokens.at("=") && !tokens.at(",") && !tokens.at("in")) {
      throw tokens.error("'=' or 'in' expected");
    }
    List<Variable> hidden =
        List.of(
            scope.declare("(for generator)"),
            scope.declare("(for state)"),
            scope.declare("(for control)"));
    Statement loop = tokens.accept("=") ? count(name, line) : iterate(hidden, name, line);
    scope.shrinkTo(size);
    return loop;
  }

  private Statement count(String name, int line) {
    Expression start = expressions.expression();
    tokens.expect(",");
    Expression limit = expressions.expression();
    Expression step = tokens.accept(",") ? expressions.expression() : ONE;
    tokens.expect("do");
    int doLine = tokens.lastLine();
    Variable variable = scope.declare(name);
    variable.receives(ONE);
    return new Statement.Count(
        variable, List.of(start, limit, step), loopBody("for", line), doLine);
  }

  private Statement iterate(List<Variable> hidden, String firstName, int line) {
    List<Variable> variables = reserveNames(firstName);
    tokens.expect("in");
    int listLine = tokens.line();
    var start = new Statement.Declaration(hidden, expressions.list());
    tokens.expect("do");
    if (start.values().get(0) instanceof Expression.Invocation call
        && call.target() instanceof Expression.Global function
        && function.name().equals("ipairs")) {
      variables.get(0).receives(ONE);
      variables.get(variables.size() - 1).receivesEntries();
    }
    scope.reveal(variables);
    return new Statement.Iterate(start, variables, loopBody("for", line), listLine);
  }

  private List<Variable> reserveNames(String first) {
    List<Variable> variables = new ArrayList<>(List.of(scope.reserve(first)));
    while (tokens.accept(",")) {
      variables.add(scope.reserve(tokens.name()));
    }
    return variables;
  }

  private Statement namedFunction(int line) {
    tokens.take();
    Expression target = scope.resolve(tokens.name());
    boolean isMethod = false;
    while (!isMethod && (tokens.at(".") || tokens.at(":"))) {
      isMethod = tokens.at(":");
      target = expressions.field(target);
    }
    return assignment(List.of(target), List.of(expressions.function(isMethod, line)), line);
  }

  private Statement declaration() {
    tokens.take();
    if (tokens.accept("function")) {
      return localFunction();
    }
    List<Variable> variables = reserveNames(tokens.name());
    List<Expression> values = tokens.accept("=") ? expressions.list() : List.of();
    for (int i = 0; i < Math.min(variables.size(), values.size()); i++) {
      variables.get(i).receives(values.get(i));
    }
    scope.reveal(variables);
    return new Statement.Declaration(variables, values);
  }

  private Statement localFunction() {
    Variable variable = scope.declare(tokens.name());
    int line = tokens.line();
    List<Expression> function = List.of(expressions.function(false, line));
    if (!variable.isUsed()) {
      return new Statement.Declaration(List.of(variable), function);
    }
    // It refers to itself, so its variable must be there first.
    return new Statement.Block(
        List.of(
            new Statement.Declaration(List.of(variable), List.of()),
            assignment(List.of(new Expression.Local(variable)), function, line)));
  }

  private Statement returning() {
    tokens.take();
    boolean bare = BLOCK_ENDS.contains(tokens.kind()) || tokens.at(";");
    return new Statement.Return(bare ? List.of() : expressions.list());
  }

  private Statement breaking() {
    tokens.take();
    if (scope.loops == 0) {
      throw tokens.error("no loop to break");
    }
    return new Statement.Break();
  }

  private Statement callOrAssignment() {
    Expression first = expressions.suffixed();
    if (first instanceof Expression.Invocation) {
      return new Statement.Evaluation(first);
    }
    List<Expression> targets = new ArrayList<>(List.of(assignable(first)));
    while (tokens.accept(",")) {
      targets.add(assignable(expressions.suffixed()));
      if (targets.size() > MAX_TARGETS) {
        throw scope.tooMany(MAX_TARGETS - 1, "variables in assignment");
      }
    }
    tokens.expect("=");
    List<Expression> values = expressions.list();
    return assignment(targets, values, tokens.lastLine());
  }

  private static Statement assignment(List<Expression> targets, List<Expression> values, int line) {
    for (int i = 0; i < targets.size(); i++) {
      if (targets.get(i) instanceof Expression.Reference target) {
        target.variable().reassign();
        if (i < values.size()) {
          target.variable().receives(values.get(i));
        }
      }
    }
    return new Statement.Assignment(targets, values, line);
  }

  private Expression assignable(Expression target) {
    if (target instanceof Expression.Parenthesized || target instanceof Expression.Invocation) {
      throw tokens.error("syntax error");
    }
    return target;
  }
}
