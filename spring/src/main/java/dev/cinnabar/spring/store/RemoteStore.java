package dev.cinnabar.spring.store;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.backend.lettuce.ServerSettings;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** A Redis, Valkey or Cinnabar server, behind Sentinel or on Cluster too. */
final class RemoteStore implements Store {
  private final SingletonSupplier<ServerSettings> servers;
  private final Supplier<Optional<ClientOptions>> tlsOptions;
  private final boolean leadsSpringData;
  private @Nullable RedisClient tlsModel;

  /** The suppliers are asked late, since they may need beans that depend on this one. */
  RemoteStore(
      Supplier<ServerSettings> servers,
      Supplier<Optional<ClientOptions>> tlsOptions,
      boolean leadsSpringData) {
    this.servers = SingletonSupplier.of(servers);
    this.tlsOptions = tlsOptions;
    this.leadsSpringData = leadsSpringData;
  }

  @Override
  public Cinnabar.Builder builder() {
    ServerSettings settings = servers.obtain();
    Cinnabar.Builder builder = Cinnabar.builder(settings.uri());
    if (settings.tls()) {
      tlsOptions.get().ifPresent(options -> builder.lettuce(modelWith(options)));
    }
    return builder;
  }

  /**
   * Spring Data's own client will not do: it stops before the recipes have released their holds.
   */
  private RedisClient modelWith(ClientOptions options) {
    tlsModel = RedisClient.create();
    tlsModel.setOptions(options);
    return tlsModel;
  }

  @Override
  public Optional<ServerSettings> forSpringData() {
    return leadsSpringData ? Optional.of(servers.obtain()) : Optional.empty();
  }

  @Override
  public void close() {
    if (tlsModel != null) {
      tlsModel.shutdown();
    }
  }

  @Override
  public String toString() {
    return servers.obtain().toString();
  }
}
