package dev.cinnabar.spring;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.aopalliance.intercept.MethodInvocation;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.context.expression.BeanFactoryResolver;
import org.springframework.context.expression.MethodBasedEvaluationContext;
import org.springframework.core.DefaultParameterNameDiscoverer;
import org.springframework.core.ParameterNameDiscoverer;
import org.springframework.expression.spel.SpelNode;
import org.springframework.expression.spel.ast.VariableReference;
import org.springframework.expression.spel.standard.SpelExpression;
import org.springframework.expression.spel.standard.SpelExpressionParser;

/** An annotation's SpEL key. Arguments are its data, and are never parsed. */
final class KeyExpression {
  private static final ParameterNameDiscoverer NAMES = new DefaultParameterNameDiscoverer();

  private final Method method;
  private final SpelExpression expression;
  private final BeanFactoryResolver beans;

  KeyExpression(String text, Method method, BeanFactory beans) {
    this.method = method;
    this.beans = new BeanFactoryResolver(beans);
    expression = new SpelExpressionParser().parseRaw(text.isBlank() ? "'all'" : text);
    requireKnown(expression.getAST(), variables());
  }

  private Set<String> variables() {
    Set<String> known = new HashSet<>(List.of("#this", "#root"));
    IntStream.range(0, method.getParameterCount())
        .forEach(i -> known.addAll(List.of("#p" + i, "#a" + i)));
    String[] names = NAMES.getParameterNames(method);
    if (names != null) {
      Arrays.stream(names).forEach(name -> known.add("#" + name));
    }
    return known;
  }

  /** SpEL reads an unknown variable as null, which would give all callers one key. */
  private static void requireKnown(SpelNode node, Set<String> known) {
    if (node instanceof VariableReference && !known.contains(node.toStringAST())) {
      throw new IllegalArgumentException(
          "the key's %s is no parameter: check its name, and compile with -parameters"
              .formatted(node.toStringAST()));
    }
    IntStream.range(0, node.getChildCount()).forEach(i -> requireKnown(node.getChild(i), known));
  }

  String idOf(MethodInvocation call) {
    return KeyText.of(evaluate(call));
  }

  /** Refuses a missing part too: with it, all requests of one user would count as the same. */
  String completeIdOf(MethodInvocation call) {
    Object key = evaluate(call);
    Collection<?> parts = key instanceof Collection<?> several ? several : List.of(key);
    if (parts.stream().anyMatch(part -> part == null || KeyText.of(part).isBlank())) {
      throw refusal("has a null or blank part, but must tell one request from another");
    }
    return KeyText.of(key);
  }

  private Object evaluate(MethodInvocation call) {
    var context =
        new MethodBasedEvaluationContext(call.getThis(), method, call.getArguments(), NAMES);
    context.setBeanResolver(beans);
    Object key = expression.getValue(context);
    if (key == null) {
      throw refusal("is null");
    }
    return key;
  }

  private IllegalArgumentException refusal(String reason) {
    return new IllegalArgumentException(
        "The key %s of %s %s"
            .formatted(expression.getExpressionString(), method.getName(), reason));
  }
}
