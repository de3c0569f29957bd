package dev.cinnabar.engine.connection;

import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.memory.HeapBudget;

/** How many bytes of commands and of replies one connection may keep waiting. */
final class BufferLimits {
  /** Less than this is never refused, so that a full engine can still be told to delete. */
  static final long SMALL_BYTES = 128 * 1024;

  private static final long UNAUTHENTICATED_BYTES = 1 << 20;

  private final HeapBudget budget;
  private final Setting<Long> input;
  private final Setting<OutputLimits> output;

  BufferLimits(Core core) {
    budget = core.budget();
    input =
        core.config()
            .declare("client-query-buffer-limit", Format.bytes(1 << 20, Long.MAX_VALUE), 1L << 30);
    output =
        core.config()
            .declare("client-output-buffer-limit", OutputLimits.FORMAT, OutputLimits.DEFAULT);
  }

  boolean allowsInput(long bytes, boolean authenticated) {
    return bytes <= SMALL_BYTES
        || (bytes <= (authenticated ? input.get() : UNAUTHENTICATED_BYTES) && budget.fits(0));
  }

  /** A client with more unread replies than this runs no command until it has read them. */
  long unreadBeforeThrottling() {
    return budget.ceiling() / 16;
  }

  boolean isHeapTight() {
    return !budget.fits(unreadBeforeThrottling());
  }

  boolean allowsOutput(Client client, Connection connection, long unreadBytes, long now) {
    OutputLimits.Limit limit =
        client.subscriptions > 0 ? output.get().subscriber() : output.get().normal();
    if (limit.hardBytes() > 0 && unreadBytes >= limit.hardBytes()) {
      return false;
    }
    if (limit.softBytes() == 0 || unreadBytes < limit.softBytes()) {
      connection.overSoftLimitSince = 0;
      return true;
    }
    if (connection.overSoftLimitSince == 0) {
      connection.overSoftLimitSince = now;
    }
    return now - connection.overSoftLimitSince <= limit.softSeconds() * 1000;
  }
}
