package dev.cinnabar.spring;

import java.util.Set;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.util.ClassUtils;

/** Small applications, which start quickly, on whichever line of Boot is on the class path. */
public final class Applications {
  private static final Set<String> FROM_BOOT =
      Set.of(
          "AopAutoConfiguration",
          "CacheAutoConfiguration",
          "DataRedisAutoConfiguration",
          "PropertyPlaceholderAutoConfiguration",
          "RedisAutoConfiguration",
          "SslAutoConfiguration");

  private Applications() {}

  /** It is not under a test annotation, so it behaves as in production. */
  public static ApplicationContextRunner plain() {
    Class<?>[] configurations =
        ImportCandidates.load(AutoConfiguration.class, null).getCandidates().stream()
            .filter(
                name ->
                    name.startsWith("dev.cinnabar.")
                        || FROM_BOOT.contains(ClassUtils.getShortName(name)))
            .map(name -> ClassUtils.resolveClassName(name, null))
            .toArray(Class<?>[]::new);
    return new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(configurations));
  }

  public static ApplicationContextRunner inMemory() {
    return plain().withPropertyValues("cinnabar.uri=mem:");
  }
}
