package dev.cinnabar.cli.migrate;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** Writes keys to the target. Unless it replaces, the target itself refuses to overwrite any. */
final class Copy implements Pass {
  private final int payloadVersion;
  private final boolean replace;
  private final Findings unmovable = new Findings();
  private final LongAdder kept = new LongAdder();

  Copy(Store target, boolean replace) {
    payloadVersion = target.payloadVersion();
    this.replace = replace;
  }

  @Override
  public void take(int database, List<Item> items, Database target) {
    List<Database.Restore> small = new ArrayList<>(items.size());
    for (Item item : items) {
      byte[] payload = item.content().payload(payloadVersion);
      if (payload == null) {
        assemble(database, item, target);
      } else {
        small.add(new Database.Restore(item, payload));
      }
    }
    kept.add(target.restore(small, replace));
  }

  /** One at a time, as a scan may list a key twice, and both would use one temporary key. */
  private synchronized void assemble(int database, Item item, Database target) {
    if (!replace && target.connection().call("EXISTS", item.key()).asBoolean()) {
      kept.increment();
      return;
    }
    try {
      new Assembly(target, item).run(replace);
    } catch (Unmovable e) {
      unmovable.add(String.valueOf(e.getMessage()), database, item);
    }
  }

  Findings unmovable() {
    return unmovable;
  }

  /** How many keys the target had already. */
  long kept() {
    return kept.sum();
  }
}
