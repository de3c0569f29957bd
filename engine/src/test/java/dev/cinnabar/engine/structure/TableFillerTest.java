package dev.cinnabar.engine.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.text.Longs;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableFillerTest {
  private static final int COUNT = 450_000;

  private final HashTable<byte[]> table = new HashTable<>(7);
  private final TableFiller<byte[]> filler = new TableFiller<>(table);

  private boolean add(int number) {
    byte[] key = Longs.format(number);
    return filler.add(Prefixed.entry(key, 0, key.length, 0), deadlineOf(number));
  }

  private static long deadlineOf(int number) {
    return number % 1000 == 0 ? number + 1 : HashTable.NO_DEADLINE;
  }

  private boolean isInPlace(int number) {
    long place = table.find(Longs.format(number));
    return place >= 0 && table.deadline(place) == deadlineOf(number);
  }

  @Test
  void everyEntryArrivesWithItsDeadlineAndWasCounted() {
    assertThat(IntStream.range(0, COUNT).allMatch(this::add)).isTrue();
    assertThat(table.size()).as("some entries wait").isLessThan(COUNT);
    long counted = table.memory() + filler.waitingBytes();
    assertThat(filler.finish()).isTrue();
    assertThat(table.size()).isEqualTo(COUNT);
    assertThat(IntStream.range(0, COUNT).allMatch(this::isInPlace)).isTrue();
    assertThat(table.memory()).isBetween(counted * 4 / 5, counted * 5 / 4);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, COUNT - 1})
  void keyThatComesTwiceIsFoundOut(int repeated) {
    IntStream.range(0, COUNT).forEach(this::add);
    assertThat(add(repeated) && filler.finish()).isFalse();
  }
}
