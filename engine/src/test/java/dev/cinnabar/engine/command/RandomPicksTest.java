package dev.cinnabar.engine.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.testing.Resp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RandomPicksTest {
  private static final int SURVIVORS = 20;
  private static final int PICKS = 4000;

  /** With 19 degrees of freedom, a fair draw exceeds this once in 10,000 times. */
  private static final double CHI_SQUARE_LIMIT = 50.8;

  @RegisterExtension
  final TestEngine engine = new TestEngine(options -> options.budget(new HeapBudget(32 << 20)));

  @ParameterizedTest
  @CsvSource({"'', 100", "m, 100", "m, 10000"})
  void picksAreUniformInEveryFormAlsoAfterMassDeletion(String prefix, int formerSize) {
    for (int i = 0; i < formerSize; i++) {
      engine.call("SADD", "set", prefix + i);
      engine.call("HSET", "hash", prefix + i, "v");
    }
    for (int i = SURVIVORS; i < formerSize; i++) {
      engine.call("SREM", "set", prefix + i);
      engine.call("HDEL", "hash", prefix + i);
    }
    checkPicks("SRANDMEMBER", "set");
    checkPicks("HRANDFIELD", "hash");
    assertUniform(
        () -> {
          List<String> popped = engine.call("SPOP", "set", 2).texts();
          popped.forEach(member -> engine.call("SADD", "set", member));
          return popped;
        });
  }

  private void checkPicks(String command, String key) {
    assertUniform(() -> List.of(engine.call(command, key).text()));
    for (int count : new int[] {-50, -1, 1, 4, 15}) {
      assertUniform(
          () -> {
            List<String> picks = engine.call(command, key, count).texts();
            assertThat(picks).hasSize(Math.abs(count));
            if (count > 0) {
              assertThat(picks).doesNotHaveDuplicates();
            }
            return picks;
          });
    }
  }

  private static void assertUniform(Supplier<List<String>> draw) {
    Map<String, Integer> tally = new HashMap<>();
    int total = 0;
    while (total < PICKS) {
      List<String> picks = draw.get();
      picks.forEach(pick -> tally.merge(pick, 1, Integer::sum));
      total += picks.size();
    }
    double expected = (double) total / SURVIVORS;
    assertThat(tally).hasSize(SURVIVORS);
    assertThat(tally.values().stream().mapToDouble(n -> Math.pow(n - expected, 2) / expected).sum())
        .isLessThan(CHI_SQUARE_LIMIT);
  }

  @Test
  void eachPickedFieldComesWithItsOwnValue() {
    for (int i = 0; i < 600; i++) {
      engine.call("HSET", "hash", i, "value" + i);
    }
    for (int count : new int[] {-700, 10, 400}) {
      Resp picks = engine.call("HRANDFIELD", "hash", count, "WITHVALUES");
      assertThat(picks.items()).hasSize(2 * Math.abs(count));
      for (int i = 0; i < picks.items().size(); i += 2) {
        assertThat(picks.get(i + 1).text()).isEqualTo("value" + picks.get(i).text());
      }
    }
  }

  @Test
  void aReplyTooLargeForTheHeapIsRefused() {
    engine.run("SADD set a");
    engine.call("HSET", "hash", "name", new byte[1 << 20]);
    assertThat(engine.run("SRANDMEMBER set -100000000")).startsWith("-OOM");
    assertThat(engine.run("SRANDMEMBER set -9223372036854775807")).startsWith("-OOM");
    assertThat(engine.run("HRANDFIELD hash -4611686018427387903 WITHVALUES")).startsWith("-OOM");
    assertThat(engine.run("HRANDFIELD hash -1000 WITHVALUES")).startsWith("-OOM");
    assertThat(engine.run("SRANDMEMBER set -2")).isEqualTo("[\"a\", \"a\"]");
  }
}
