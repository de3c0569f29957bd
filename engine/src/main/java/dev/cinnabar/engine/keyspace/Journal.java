package dev.cinnabar.engine.keyspace;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Takes down the effects of writes, as commands that give the same data whenever they are run
 * again. It is called with the engine's lock held.
 */
public interface Journal {
  /** Records a command. The arrays are only lent. */
  void append(int database, byte[][] command);

  /** What was appended since the last call is one unit: a restart applies all of it or none. */
  void endUnit();

  /**
   * Called before replies go out. Gives what they must wait for, or null if they need not. If the
   * future fails, the writes may be lost and the replies are never sent.
   */
  @Nullable CompletableFuture<?> commit();
}
