package dev.cinnabar.console.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.KeyScan;
import dev.cinnabar.Pipeline;
import dev.cinnabar.console.inspect.KeyCount;
import dev.cinnabar.console.inspect.Printable;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The held locks of one name that one stretch of a scan has found. Locks keep no list of their ids,
 * so this reads the keys that their manual describes.
 *
 * @param total all keys of the database
 */
public record HeldLocks(List<Hold> holds, Stretch stretch, long total) {
  private static final int ENOUGH = 100;
  private static final Pattern HOLDERS = Pattern.compile("[^{]+\\{[^}]+}:[^:]*");

  /** Its waiters are processes, each of which may stand for several threads. */
  public record Hold(String id, String holder, long leaseMillis, long waiters) {}

  public static HeldLocks of(Cinnabar store, String namespace, String name, String cursor) {
    String prefix = Escapes.escape(namespace) + ":lock:" + Escapes.escape(name) + ":";
    List<String> keys = new ArrayList<>();
    Stretch stretch =
        Stretch.scan(
            KeyScan.withPrefix(store, prefix.getBytes(UTF_8)),
            cursor,
            found -> {
              found.stream()
                  .map(key -> new String(key, UTF_8))
                  .filter(HOLDERS.asMatchPredicate())
                  .forEach(keys::add);
              return keys.size() < ENOUGH;
            });
    return new HeldLocks(read(store, keys), stretch, KeyCount.of(store));
  }

  private static List<Hold> read(Cinnabar store, List<String> keys) {
    Pipeline pipeline = store.pipeline();
    keys.forEach(
        key -> pipeline.add("ZRANGE", key, -1, -1).add("PTTL", key).add("ZCARD", key + ":line"));
    List<Reply> facts = pipeline.run();
    List<Hold> holds = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      String id = Escapes.unescape(keys.get(i).substring(keys.get(i).lastIndexOf(':') + 1));
      long lease = facts.get(3 * i + 1).asLong();
      long waiters = facts.get(3 * i + 2).asLong();
      for (Reply holder : facts.get(3 * i).asList()) {
        holds.add(new Hold(Printable.of(id), Printable.of(holder.asBytes()), lease, waiters));
      }
    }
    return holds;
  }
}
