package dev.cinnabar.engine.command.hyperloglog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.Grammar;
import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.TwinEvents;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HyperLogLogCommandsTest {
  private static final String COMMANDS =
      """
      command = PFADD $key | PFADD $key $few | PFADD $key $many | PFADD $key $many $many $many
      command = PFCOUNT $key | PFCOUNT $key $key | PFMERGE $key | PFMERGE $key $key $key | DEL $key
      key = a | b | c
      few = 0..20 | 0..999999999999999999 | "" | \377\376\375
      many = $few $few $few $few $few $few $few $few
      """;
  private static final String SPARSE_HEADER = "HYLL\1\0\0\0\0\0\0\0\0\0\0\200";

  @InBothProtocols
  void randomCommandsLeaveTheSameBytes(int protocol) {
    for (int seed : Grammar.seeds()) {
      try (Twins twins = new Twins(protocol)) {
        twins.configure("hll-sparse-max-bytes", seed % 2 == 0 ? 3000 : 150);
        TwinEvents.compare(twins, new Grammar(2L * seed + protocol, COMMANDS), 200, "MGET a b c");
      }
    }
  }

  /** A high limit lets the registers get so crowded that runs are cut and joined all the time. */
  @ParameterizedTest
  @ValueSource(ints = {3000, 100_000})
  void crowdedRegistersAreCutJoinedAndEstimatedAlike(int sparseMaxBytes) {
    try (Twins twins = new Twins(2)) {
      twins.configure("hll-sparse-max-bytes", sparseMaxBytes);
      for (int round = 0; round < 40; round++) {
        List<Object> command = new ArrayList<>(List.of("PFADD", "part" + round % 3));
        for (int i = 0; i < round * 30; i++) {
          command.add(round + ":" + i);
        }
        twins.same(command.toArray());
        twins.run(
            """
            PFCOUNT part0
            PFCOUNT part0 part1 part2
            PFMERGE all part0 part1 part2
            PFMERGE fresh part1 part2
            MGET part0 all fresh
            DEL fresh
            """);
      }
    }
  }

  @Test
  void denseRegistersOfEveryRankAreMergedAndEstimatedAlike() {
    Random random = new Random(1);
    try (Twins twins = new Twins(2)) {
      for (String key : List.of("a", "b")) {
        byte[] registers = new byte[12288];
        random.nextBytes(registers);
        twins.same("SET", key, SPARSE_HEADER.replace('\1', '\0') + Bytes.text(registers));
      }
      twins.run("PFCOUNT a\nPFCOUNT a b\nPFMERGE a b\nGET a");
    }
  }

  @InBothProtocols
  void refusesStringsThatAreNoHyperLogLogs(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run("SADD z m\nPFADD z x\nPFCOUNT z\nPFMERGE d z");
      for (String value :
          List.of(
              "",
              "HYLL",
              SPARSE_HEADER.replace('H', 'h'),
              SPARSE_HEADER.replace('\1', '\2'),
              SPARSE_HEADER.replace('\1', '\0'),
              SPARSE_HEADER)) {
        twins.same("SET", "k", value);
        twins.run("PFADD k x\nPFCOUNT k\nPFCOUNT k k\nPFMERGE d k\nPFMERGE k\nMGET d k");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\177\376", "\177\377hello", "\177\376\203", "\177\377\177\377"})
  void detectsRunsThatDoNotAddUp(String runs) {
    try (Twins twins = new Twins(2)) {
      twins.same("SET", "k", SPARSE_HEADER + runs);
      assertThat(twins.same("PFCOUNT", "k").text()).startsWith("INVALIDOBJ");
      twins.run("PFCOUNT k k\nPFMERGE d k\nEXISTS d");
    }
  }

  @Test
  void whatWasAddedBeforeMeetingDamageIsJournalled() {
    try (TestEngine source = new TestEngine();
        TestEngine restarted = new TestEngine()) {
      Replica replica = new Replica(source.engine());
      String threeQuarters = SPARSE_HEADER + "\157\377";
      source.call("SET", "k", threeQuarters);
      assertThat(source.run("PFADD k c d e f g h i j k l m n a")).startsWith("-INVALIDOBJ");
      replica.replayInto(restarted.engine());
      assertThat(restarted.call("GET", "k").text())
          .isEqualTo(source.call("GET", "k").text())
          .isNotEqualTo(threeQuarters);
    }
  }

  @Test
  void cachingACountDisturbsAWatcher() {
    try (Twins twins = new Twins(2)) {
      twins.run("PFADD k x");
      twins.run("WATCH k\nPFCOUNT k\nMULTI\nEXEC\n".repeat(2));
    }
  }
}
