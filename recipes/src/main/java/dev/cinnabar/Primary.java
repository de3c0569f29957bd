package dev.cinnabar;

import dev.cinnabar.backend.Backend;
import dev.cinnabar.step.Reply;

/**
 * A server that holds a share of the data, for commands that are about a server and not a key, such
 * as {@code INFO} and {@code DBSIZE}. After a failover it stands for the successor, and a command
 * for a key that lives elsewhere is redirected.
 */
public final class Primary {
  private final Backend backend;
  private final Backend.Place place;

  Primary(Backend backend, Backend.Place place) {
    this.backend = backend;
    this.place = place;
  }

  /** Its {@code HOST:PORT} when it was listed, or {@code engine} for one in this process. */
  public String name() {
    return place.name();
  }

  /** As {@link Cinnabar#call}, on this server. */
  public Reply call(Object... command) {
    return pipeline().add(command).run().get(0).orThrow();
  }

  public Pipeline pipeline() {
    return new Pipeline(commands -> backend.sendTo(place, commands));
  }

  @Override
  public String toString() {
    return name();
  }
}
