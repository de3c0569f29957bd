package dev.cinnabar.spring.store;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.backend.lettuce.ServerSettings;
import java.util.Optional;

/** Where an application's data is. Its text says so for a log, with no password. */
sealed interface Store extends AutoCloseable permits EmbeddedStore, RemoteStore {
  Cinnabar.Builder builder();

  /** Where to send Spring Data Redis, or empty if it keeps its own settings. */
  Optional<ServerSettings> forSpringData();

  @Override
  void close();
}
