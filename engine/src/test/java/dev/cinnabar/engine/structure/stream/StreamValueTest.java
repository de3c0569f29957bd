package dev.cinnabar.engine.structure.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class StreamValueTest {
  private static final byte[] GROUP = Bytes.of("g");

  private final Random random = new Random(1);
  private final Layout layout = new Layout(random);

  /** A stream with one group, and the entries and pending ids that it should have. */
  private record Modelled(
      StreamValue stream,
      NavigableMap<StreamId, String> entries,
      NavigableMap<StreamId, String> pending) {

    Modelled copy() {
      return new Modelled(stream.copy(), new TreeMap<>(entries), new TreeMap<>(pending));
    }

    void check() {
      stream.checkInvariants();
      assertThat(read(stream.entries())).isEqualTo(List.copyOf(entries.values()));
      assertThat(stream.group(GROUP).pending())
          .map(entry -> Map.entry(entry.id(), entry.consumer().toString()))
          .containsExactlyElementsOf(pending.entrySet());
    }
  }

  private static List<String> read(EntryCursor cursor) {
    List<String> entries = new ArrayList<>();
    while (cursor.next()) {
      List<String> words = new ArrayList<>(List.of(cursor.id().toString()));
      cursor.forEachString((array, at, size) -> words.add(new String(array, at, size, ISO_8859_1)));
      assertThat(words).hasSize(1 + 2 * cursor.fieldCount());
      entries.add(String.join(" ", words));
    }
    assertThat(cursor.count()).isEqualTo(entries.size());
    return entries;
  }

  @Test
  void streamsAndTheirCopiesEachFollowTheirOwnModel() {
    for (int blockEntries : new int[] {1, 5, 100, 0}) {
      layout.streamNodeMaxEntries = blockEntries;
      StreamValue stream = new StreamValue();
      stream.addGroup(GROUP, StreamId.MIN, 0);
      List<Modelled> all = new ArrayList<>();
      all.add(new Modelled(stream, new TreeMap<>(), new TreeMap<>()));
      for (int step = 1; step <= 12_000; step++) {
        Modelled subject = all.get(random.nextInt(all.size()));
        change(subject);
        compareRange(subject);
        if (step % 3000 == 0) {
          all.forEach(Modelled::check);
          all.add(subject.copy());
        }
      }
    }
  }

  private void change(Modelled subject) {
    StreamValue stream = subject.stream;
    StreamId id = someId(subject);
    switch (random.nextInt(10)) {
      case 0 -> assertThat(stream.delete(id)).isEqualTo(subject.entries.remove(id) != null);
      case 1 -> trim(subject, id);
      case 2, 3 -> changePending(subject, id);
      default -> append(subject);
    }
  }

  private void append(Modelled subject) {
    StreamId last = subject.stream.lastId();
    StreamId id =
        random.nextBoolean()
            ? last.next()
            : new StreamId(last.millis() + 1 + random.nextInt(200), random.nextLong() >> 60);
    String value = "v".repeat(random.nextInt(random.nextInt(20) == 0 ? 600 : 9));
    String fields = List.of("a ", "a ", "b ", "a 1 b ").get(random.nextInt(4)) + value;
    subject.stream.append(id, Wire.encode(Wire.words(fields)), 0, layout);
    subject.entries.put(id, id + " " + fields);
  }

  private void trim(Modelled subject, StreamId id) {
    NavigableMap<StreamId, String> entries = subject.entries;
    if (random.nextInt(100) == 0) {
      subject.stream.trimBefore(id, false, StreamValue.UNLIMITED);
      entries.headMap(id).clear();
    } else if (!entries.isEmpty()) {
      subject.stream.trimToLength(entries.size() - 1, false, StreamValue.UNLIMITED);
      entries.pollFirstEntry();
    }
  }

  private void changePending(Modelled subject, StreamId id) {
    ConsumerGroup group = subject.stream.editGroup(GROUP);
    String name = "c" + random.nextInt(40);
    int choice = random.nextInt(30);
    if (choice == 0) {
      group.removeConsumer(Bytes.of(name));
      subject.pending.values().removeIf(name::equals);
    } else if (choice < 10) {
      assertThat(group.acknowledge(id)).isEqualTo(subject.pending.remove(id) != null);
    } else {
      StreamConsumer known = group.editConsumer(Bytes.of(name));
      group.assign(id, known != null ? known : group.addConsumer(Bytes.of(name), 0), 0, 1);
      subject.pending.put(id, name);
    }
  }

  private void compareRange(Modelled subject) {
    StreamId min = someId(subject);
    StreamId max = someId(subject);
    int limit = random.nextInt(8);
    NavigableMap<StreamId, String> range =
        max.isBefore(min) ? new TreeMap<>() : subject.entries.subMap(min, true, max, true);
    assertThat(read(subject.stream.range(min, max, limit))).isEqualTo(firstValues(range, limit));
    assertThat(read(subject.stream.reverseRange(min, max, limit)))
        .isEqualTo(firstValues(range.descendingMap(), limit));
  }

  private static List<String> firstValues(Map<StreamId, String> entries, int limit) {
    List<String> values = new ArrayList<>();
    for (Iterator<String> all = entries.values().iterator();
        all.hasNext() && values.size() < limit; ) {
      values.add(all.next());
    }
    return values;
  }

  private StreamId someId(Modelled subject) {
    StreamId id = new StreamId(random.nextLong(subject.stream.lastId().millis() + 2), 0);
    StreamId present = subject.entries.ceilingKey(id);
    return present == null || random.nextInt(4) == 0 ? id : present;
  }

  @Test
  void namesAreSharedAndRemovingEntriesFreesTheirMemory() {
    StreamValue stream = new StreamValue();
    long empty = stream.memory();
    for (int i = 1; i <= 10_000; i++) {
      stream.append(new StreamId(i, 0), Wire.encode("temperature", "x".repeat(20)), 0, layout);
    }
    long full = stream.memory();
    assertThat(full).isLessThan(32 * stream.length());
    for (int i = 1; i <= 10_000; i++) {
      if (i % 20 != 0) {
        stream.delete(new StreamId(i, 0));
      }
    }
    assertThat(stream.memory()).isLessThan(full / 4);
    stream.trimToLength(0, false, StreamValue.UNLIMITED);
    assertThat(stream.memory()).isEqualTo(empty);
  }
}
