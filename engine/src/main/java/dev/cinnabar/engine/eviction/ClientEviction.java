package dev.cinnabar.engine.eviction;

import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.dispatch.Transaction;
import java.util.Comparator;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * {@code maxmemory-clients}: while connections together hold too much in waiting commands and
 * unread replies, drops the one that holds most. It looks ten times a second, and in between the
 * heap's budget keeps the JVM safe.
 */
final class ClientEviction {
  private static final long SWEEP_MILLIS = 100;

  /** A number of bytes, or a percentage of {@code maxmemory}. Zero is no limit. */
  private record Limit(long amount, boolean percent) {
    static Limit parse(String text) {
      if (text.matches("\\d{1,18}%")) {
        long percent = Long.parseLong(text.substring(0, text.length() - 1));
        if (percent > 100) {
          throw new IllegalArgumentException("percentage argument must be less or equal to 100");
        }
        return new Limit(percent, percent > 0);
      }
      try {
        return new Limit(Format.bytes(0, Long.MAX_VALUE).parse(text, 0L), false);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("argument must be a memory or percent value", e);
      }
    }

    String print() {
      return amount + (percent ? "%" : "");
    }
  }

  private record Holder(Client client, long bytes) {}

  private final Core core;
  private final Setting<Long> maxMemory;
  private final Setting<Limit> limit;
  private boolean scheduled;
  private long evicted;

  private ClientEviction(Core core, Setting<Long> maxMemory) {
    this.core = core;
    this.maxMemory = maxMemory;
    limit =
        core.config()
            .declare(
                "maxmemory-clients", Format.of(Limit::parse, Limit::print), new Limit(0, false));
  }

  static void install(Core core, Setting<Long> maxMemory) {
    ClientEviction eviction = new ClientEviction(core, maxMemory);
    core.onStart(() -> eviction.limit.onValue(value -> eviction.keepSweeping()));
    core.info().add(Info.Section.STATS, fields -> fields.put("evicted_clients", eviction.evicted));
    core.info().onReset(() -> eviction.evicted = 0);
  }

  private void keepSweeping() {
    if (!scheduled && limit.get().amount > 0) {
      scheduled = true;
      core.schedule(core.keyspace().now() + SWEEP_MILLIS, this::sweep);
    }
  }

  private void sweep() {
    scheduled = false;
    Limit now = limit.get();
    if (now.amount > 0) {
      dropDownTo(now.percent ? maxMemory.get() / 100 * now.amount : now.amount);
    }
    keepSweeping();
  }

  private void dropDownTo(long allowed) {
    List<Holder> holders =
        core.clients().all().stream()
            .filter(client -> !client.noEvict && !client.endpoint().isInProcess())
            .map(client -> new Holder(client, heldBy(client)))
            .sorted(Comparator.comparingLong(Holder::bytes).reversed())
            .toList();
    long held = holders.stream().mapToLong(Holder::bytes).sum();
    for (int i = 0; held > allowed; i++) {
      Client client = holders.get(i).client;
      LoggerFactory.getLogger(ClientEviction.class)
          .warn(
              "Dropped client {} at {}: clients hold more than maxmemory-clients",
              client.id(),
              client.endpoint().remoteAddress());
      core.clients().drop(client);
      held -= holders.get(i).bytes;
      evicted++;
    }
  }

  private static long heldBy(Client client) {
    Transaction transaction = client.transaction();
    return client.endpoint().pendingInput()
        + client.endpoint().pendingOutput()
        + (transaction == null ? 0 : transaction.bytes());
  }
}
