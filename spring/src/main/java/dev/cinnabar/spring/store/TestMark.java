package dev.cinnabar.spring.store;

import java.util.List;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;

/** Marks each context that Spring's test framework loads, so that its engine touches no file. */
final class TestMark implements ContextCustomizerFactory {
  /** A record, since Spring shares a context among tests only if their customizers are equal. */
  private record Mark() implements ContextCustomizer {
    @Override
    public void customizeContext(
        ConfigurableApplicationContext context, MergedContextConfiguration test) {
      context.getBeanFactory().registerSingleton(StoreChoice.TEST_MARK, this);
    }
  }

  @Override
  public ContextCustomizer createContextCustomizer(
      Class<?> test, List<ContextConfigurationAttributes> attributes) {
    return new Mark();
  }
}
