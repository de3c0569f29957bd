package dev.cinnabar.support;

import dev.cinnabar.testing.RedisCluster;
import dev.cinnabar.testing.ServerProcess;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/**
 * The extension behind {@link OnEveryBackend}. JUnit closes what a context holds when the context
 * ends: a store after its test, and the servers after the last test.
 */
final class EveryBackend implements TestTemplateInvocationContextProvider {
  private static final Namespace OURS = Namespace.create(EveryBackend.class);

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return true;
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    String backends = System.getProperty("backends", "mem,file,redis,cluster");
    return Stream.of(backends.split(",", -1)).map(Invocation::new);
  }

  private static final class Invocation extends TypeBasedParameterResolver<Store>
      implements TestTemplateInvocationContext {
    private final String backend;

    Invocation(String backend) {
      this.backend = backend;
    }

    @Override
    public String getDisplayName(int index) {
      return backend;
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    @Override
    public Store resolveParameter(ParameterContext parameter, ExtensionContext test) {
      return test.getStore(OURS).getOrComputeIfAbsent(this, key -> newStore(test), Store.class);
    }

    private Store newStore(ExtensionContext test) {
      ExtensionContext.Store jvm = test.getRoot().getStore(OURS);
      boolean realTime =
          test.getRequiredTestMethod().getAnnotation(OnEveryBackend.class).realTime();
      return switch (backend) {
        case "mem" -> EngineStore.inMemory(realTime);
        case "file" -> EngineStore.inFiles(realTime);
        case "redis" ->
            RedisStore.on(
                jvm.getOrComputeIfAbsent(
                    backend, key -> ServerProcess.redis(), ServerProcess.class));
        case "cluster" ->
            RedisStore.on(
                jvm.getOrComputeIfAbsent(backend, key -> RedisCluster.start(), RedisCluster.class));
        default ->
            throw new IllegalArgumentException(
                "There is no backend '" + backend + "': use mem, file, redis or cluster");
      };
    }
  }
}
