package dev.cinnabar.engine.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class HashTableTest {
  /** A table beside its model, which maps each key to its deadline. */
  private record Pair(HashTable<byte[]> table, Map<String, Long> model) {
    static Pair empty(long seed) {
      return new Pair(new HashTable<>(seed), new HashMap<>());
    }

    Pair copy() {
      return new Pair(table.copy(), new HashMap<>(model));
    }

    void put(String key, long deadline) {
      byte[] bytes = Bytes.of(key);
      long place = table.find(bytes);
      assertThat(place >= 0).isEqualTo(model.put(key, deadline) != null);
      if (place < 0) {
        place = table.insert(place, Prefixed.entry(bytes, 0, bytes.length, 0));
      }
      table.setDeadline(place, deadline);
    }

    void remove(String key) {
      long place = table.find(Bytes.of(key));
      assertThat(place >= 0).isEqualTo(model.remove(key) != null);
      if (place >= 0) {
        table.remove(place);
      }
    }

    void check() {
      Map<String, Long> actual = new HashMap<>();
      for (TableCursor cursor = table.cursor(); cursor.next(); ) {
        assertThat(actual.put(keyOf(cursor), cursor.deadline())).isNull();
      }
      assertThat(actual).isEqualTo(model);
      assertThat(table.size()).isEqualTo(model.size());
      assertThat((long) table.countWithDeadline())
          .isEqualTo(model.values().stream().filter(deadline -> deadline != 0).count());
      assertThat(model.values()).allMatch(at -> at == 0 || at >= table.nextDeadline());
    }
  }

  private static String keyOf(TableCursor cursor) {
    return Bytes.text(Prefixed.copy(cursor.array(), cursor.start()));
  }

  private static Pair filled(int size) {
    Pair pair = Pair.empty(7);
    IntStream.range(0, size).forEach(i -> pair.put("key:" + i, 0));
    return pair;
  }

  @Property(tries = 25, seed = "1")
  void agreesWithAMapWhileItGrowsShrinksAndIsCopied(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 12_000) int keys) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Pair> pairs = new ArrayList<>(List.of(Pair.empty(seed)));
    for (int phase = 0; phase < 6; phase++) {
      Pair pair = pairs.get(random.nextInt(pairs.size()));
      int addPercent = phase % 2 == 0 ? 90 : 2;
      for (int step = 0; step < 3 * keys; step++) {
        int id = random.nextInt(keys);
        String key = id + "x".repeat(id % 97 == 0 ? 300 : id % 23);
        if (random.nextInt(100) < addPercent) {
          pair.put(key, random.nextInt(3) == 0 ? random.nextInt(1, 1000) : 0);
        } else {
          pair.remove(key);
        }
      }
      pairs.forEach(Pair::check);
      pairs.add(pair.copy());
    }
  }

  @Property(tries = 20, seed = "2")
  void scanSeesEveryLastingKeyOnceWhateverElseComesAndGoes(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Pair pair = filled(2000);
    List<String> seen = new ArrayList<>();
    long position = 0;
    int page = 0;
    do {
      TableCursor cursor = pair.table.scan(position, random.nextInt(1, 400));
      while (cursor.next()) {
        seen.add(keyOf(cursor));
      }
      position = cursor.resumeAt();
      for (int i = 0; i < 4000; i++) {
        if (page % 2 == 0) {
          pair.put("passing:" + i, 0);
        } else {
          pair.remove("passing:" + i);
        }
      }
      page++;
    } while (position != 0);
    assertThat(seen.stream().filter(key -> key.startsWith("key:")))
        .hasSize(2000)
        .doesNotHaveDuplicates();
  }

  @Test
  void picksUniformlyAfterMostOfHashSpaceWasEmptied() {
    Pair pair = filled(100_000);
    List<String> inScanOrder = new ArrayList<>();
    for (TableCursor cursor = pair.table.cursor(); cursor.next(); ) {
      inScanOrder.add(keyOf(cursor));
    }
    for (int i = 0; i < 99_500; i++) {
      if (i % 10_000 != 0) {
        pair.remove(inScanOrder.get(i));
      }
    }
    SplittableRandom random = new SplittableRandom(3);
    Map<String, Integer> picks = new HashMap<>();
    for (int i = 0; i < 200 * pair.table.size(); i++) {
      picks.merge(Bytes.text(pair.table.key(pair.table.random(random))), 1, Integer::sum);
    }
    assertThat(picks).hasSize(510);
    assertThat(picks.values()).allMatch(count -> count > 130 && count < 270);
  }

  @Test
  void givesItsMemoryBack() {
    Pair pair = filled(50_000);
    long full = pair.table.memory();
    Set.copyOf(pair.model.keySet()).forEach(pair::remove);
    assertThat(full).isBetween(50_000L * 20, 50_000L * 26);
    assertThat(pair.table.memory()).isLessThan(Pair.empty(0).table.memory() + 200);
  }

  @Property(tries = 10, seed = "3")
  void holesStayBoundedAndCopiesKeepTheirEntriesWhileEntriesChangeSize(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    HashTable<byte[]> table = new HashTable<>(seed);
    Map<String, byte[]> model = new HashMap<>();
    Map<HashTable<byte[]>, Map<String, byte[]>> copies = new HashMap<>();
    int longest = 4 << random.nextInt(8);
    for (int step = 0; step < 60_000; step++) {
      byte[] key = Bytes.of("" + random.nextInt(5000));
      long place = table.find(key);
      if (step < 40_000 && random.nextInt(4) > 0) {
        byte[] entry = Prefixed.entry(key, 0, key.length, random.nextInt(longest));
        Arrays.fill(entry, Prefixed.size(key.length), entry.length, (byte) step);
        model.put(Bytes.text(key), entry.clone());
        if (place < 0) {
          table.insert(place, entry);
        } else {
          table.replace(place, entry);
        }
      } else if (model.remove(Bytes.text(key)) != null) {
        table.remove(place);
      }
      if (step % 10_000 == 9999) {
        assertThat(table.arena.heldBytes()).isLessThan(table.arena.liveBytes() * 2 + 2048);
        HashTable<byte[]> copy = table.copy();
        boolean swap = random.nextBoolean();
        copies.put(swap ? table : copy, new HashMap<>(model));
        table = swap ? copy : table;
      }
    }
    copies.forEach(
        (copy, entries) -> {
          assertThat(copy.size()).isEqualTo(entries.size());
          entries.forEach(
              (key, entry) -> assertThat(copy.entry(copy.find(Bytes.of(key)))).isEqualTo(entry));
        });
  }

  @Test
  void findsWhatIsDueInSlices() {
    Pair pair = Pair.empty(5);
    IntStream.rangeClosed(1, 20_000).forEach(i -> pair.put("" + i, i));
    Set<String> removed = new HashSet<>();
    while (pair.table.nextDeadline() <= 15_000) {
      List<String> due = pair.table.due(15_000, 100).stream().map(Bytes::text).toList();
      assertThat(due.stream().map(Integer::valueOf)).isSorted().hasSizeLessThan(2500);
      due.forEach(pair::remove);
      removed.addAll(due);
    }
    assertThat(removed).hasSize(15_000);
    assertThat(pair.table.nextDeadline()).isEqualTo(15_001);
    pair.check();
  }

  @Test
  void entryIsSharedFromACopyUntilItIsReplacedOrTheTableReclaimed() {
    HashTable<byte[]> table = filled(2).table;
    long first = table.find(Bytes.of("key:0"));
    long second = table.find(Bytes.of("key:1"));
    assertThat(table.isShared(first)).isFalse();
    table.copy();
    assertThat(table.isShared(first)).isTrue();
    table.replace(first, table.entry(first).clone());
    assertThat(table.isShared(first)).isFalse();
    assertThat(table.isShared(second)).isTrue();
    table.reclaim();
    assertThat(table.isShared(second)).isFalse();
  }
}
