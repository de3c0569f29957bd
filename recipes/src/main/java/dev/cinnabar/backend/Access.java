package dev.cinnabar.backend;

import org.jspecify.annotations.Nullable;

/** As whom a backend connects, and to which database. What is null is left to the URI. */
public record Access(@Nullable Login login, @Nullable Integer database) {
  /** A user of the store. Its text shows no password. */
  public record Login(String user, String password) {
    @Override
    public String toString() {
      return user;
    }
  }
}
