package dev.cinnabar.junit;

import dev.cinnabar.Cinnabar;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** Keeps each engine in the store of its test or class, and JUnit closes it with that. */
final class CinnabarExtension implements ParameterResolver {
  /** JUnit 5.12 closes only its own interface, which later versions deprecate for Java's. */
  @SuppressWarnings("deprecation")
  private record Held(TestEngine engine)
      implements AutoCloseable, ExtensionContext.Store.CloseableResource {
    @Override
    public void close() {
      engine.close();
    }
  }

  /** Lets a constructor see the test for which it is called. */
  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == Cinnabar.class || type == TestEngine.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    TestEngine engine = engineFor(parameter.getDeclaringExecutable(), context);
    return parameter.getParameter().getType() == Cinnabar.class ? engine.cinnabar() : engine;
  }

  private static TestEngine engineFor(Executable asker, ExtensionContext context) {
    ExtensionContext annotated = context;
    while (optionsAt(annotated).isEmpty()) {
      annotated = annotated.getParent().orElseThrow();
    }
    WithCinnabar options = optionsAt(annotated).orElseThrow();
    if (options.shared()) {
      return engineOf(annotated, options);
    }
    if (context.getTestMethod().isEmpty() || Modifier.isStatic(asker.getModifiers())) {
      throw new ParameterResolutionException(
          """
          %s runs outside any one test, but each test has an engine of its own. \
          Ask in @BeforeEach, or use @WithCinnabar(shared = true)"""
              .formatted(asker));
    }
    return engineOf(context, options);
  }

  private static Optional<WithCinnabar> optionsAt(ExtensionContext context) {
    return AnnotationSupport.findAnnotation(context.getElement(), WithCinnabar.class);
  }

  /** A store also shows what its parents hold, so the key names the owner. */
  @SuppressWarnings("deprecation") // Its successor is not in JUnit 5.
  private static TestEngine engineOf(ExtensionContext owner, WithCinnabar options) {
    return owner
        .getStore(Namespace.create(CinnabarExtension.class))
        .getOrComputeIfAbsent(
            owner.getUniqueId(), id -> new Held(new TestEngine(Choices.of(options))), Held.class)
        .engine();
  }
}
