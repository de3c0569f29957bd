package dev.cinnabar.console.view;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.KeyScan;
import dev.cinnabar.Pipeline;
import dev.cinnabar.console.inspect.KeyCount;
import dev.cinnabar.console.inspect.Printable;
import dev.cinnabar.console.inspect.Refusals;
import dev.cinnabar.console.inspect.Types;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.step.Reply;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * What one stretch of a scan has found at one level of the key tree. The page adds stretches up.
 *
 * @param folders the number of keys under each prefix that ends in a colon
 * @param total all keys of the database
 */
public record Branch(Map<String, Long> folders, List<Leaf> keys, Stretch stretch, long total) {
  private static final int ENOUGH_ENTRIES = 200;

  /** Its type is empty if the user may not read it. */
  public record Leaf(String name, String type) {}

  public static Branch under(Cinnabar store, byte[] prefix, String cursor) {
    return read(
        store,
        KeyScan.withPrefix(store, prefix),
        cursor,
        key -> Bytes.text(key).indexOf(':', prefix.length));
  }

  /** The keys that match a glob, without folders. */
  public static Branch matching(Cinnabar store, byte[] glob, String cursor) {
    return read(store, KeyScan.matching(store, glob), cursor, key -> -1);
  }

  private static Branch read(
      Cinnabar store, KeyScan scan, String cursor, ToIntFunction<byte[]> colonIn) {
    Map<String, Long> folders = new TreeMap<>();
    List<byte[]> leaves = new ArrayList<>();
    Stretch stretch =
        Stretch.scan(
            scan,
            cursor,
            keys -> {
              for (byte[] key : keys) {
                int colon = colonIn.applyAsInt(key);
                if (colon < 0) {
                  leaves.add(key);
                } else {
                  folders.merge(Printable.of(Arrays.copyOf(key, colon + 1)), 1L, Long::sum);
                }
              }
              return folders.size() + leaves.size() < ENOUGH_ENTRIES;
            });
    return new Branch(folders, withTypes(store, leaves), stretch, KeyCount.of(store));
  }

  private static List<Leaf> withTypes(Cinnabar store, List<byte[]> keys) {
    Pipeline pipeline = store.pipeline();
    keys.forEach(key -> pipeline.add("TYPE", key));
    List<String> types =
        pipeline.run().stream()
            .map(type -> Refusals.unlessRefused(type).map(Reply::asString).orElse(""))
            .toList();
    return IntStream.range(0, keys.size())
        .mapToObj(i -> new Leaf(Printable.of(keys.get(i)), types.get(i)))
        .filter(leaf -> !leaf.type().equals(Types.ABSENT))
        .toList();
  }
}
