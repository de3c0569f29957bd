package dev.cinnabar.engine.command.bitmap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.Grammar;
import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.TwinEvents;
import dev.cinnabar.engine.support.Twins;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BitmapCommandsTest {
  private static final String COMMANDS =
      """
      command = SETBIT $key $position 0..1 | GETBIT $key $position | $reset
      command = BITCOUNT $key | BITCOUNT $key $index $index $unit | BITPOS $key 0..1
      command = BITPOS $key 0..1 $index | BITPOS $key 0..1 $index $index $unit
      command = BITOP $operation $key $key $key | BITOP $operation $key $key | BITOP NOT $key $key
      command = BITFIELD $key $step | BITFIELD $key $overflow $step $step $overflow $step
      command = BITFIELD $key $overflow $step | BITFIELD_RO $key GET $type $position
      reset = DEL $key | SET $key "" | SETRANGE $key 0..1100 x
      key = a | b | c
      position = 0..20 | 0..300
      index = -3..3 | -40..40 | -320..320
      unit = | BYTE | bit | BIT
      operation = AND | OR | xor
      step = GET $type $field | SET $type $field $operand | INCRBY $type $field $operand
      type = i1 | u1 | i5 | u7 | i8 | u8 | u13 | i32 | u57 | i63 | u63 | i64
      field = $position | #0 | #3
      overflow = | OVERFLOW WRAP | OVERFLOW SAT | overflow fail
      operand = -3..3 | -300..300 | -4611686018427387904..4611686018427387904 | $extreme
      extreme = 9223372036854775807 | -9223372036854775807 | -9223372036854775808
      """;

  @InBothProtocols
  void refusesBadArgumentsAndOtherTypes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(
          """
          SADD z m
          SET k foobar
          SETBIT k -1 x
          SETBIT k #1 1
          SETBIT k 4294967296 1
          SETBIT z 0 2
          SETBIT z 0 1
          GETBIT k 4294967295
          GETBIT k 4294967296
          GETBIT z 0
          BITCOUNT k 0
          BITCOUNT k 0 x
          BITCOUNT k 0 1 NOSUCH
          BITCOUNT k 0 1 BIT more
          BITCOUNT z
          BITPOS k x
          BITPOS k 2
          BITPOS k 1 x
          BITPOS k 1 0 x NOSUCH
          BITPOS k 1 0 1 BIT more
          BITPOS z 1
          BITOP NOSUCH d k
          BITOP NOT d k k
          BITOP AND d k z
          BITOP OR z k
          BITFIELD k
          BITFIELD k GET u8
          BITFIELD k GET u64 0
          BITFIELD k GET i65 0
          BITFIELD k GET i0 0
          BITFIELD k GET I8 0
          BITFIELD k GET u8 #
          BITFIELD k GET u8 #-1
          BITFIELD k GET u8 #536870912
          BITFIELD k GET i64 #67108863
          BITFIELD k SET u8 0 1 INCRBY u8 0 x
          BITFIELD k OVERFLOW NOSUCH
          BITFIELD_RO k SET u8 0 1
          BITFIELD_RO k OVERFLOW SAT
          GET k
          """);
    }
  }

  @Test
  void bitFieldNeedsWriteAccessUnlessItOnlyGets() {
    try (Twins twins = new Twins(2)) {
      for (String steps : List.of("GET u8 0", "OVERFLOW SAT GET u8 0", "GET u8", "SET u8 0 1")) {
        twins.run("COMMAND GETKEYSANDFLAGS BITFIELD k " + steps);
      }
    }
  }

  @Test
  void checksArgumentsEvenIfTheKeyIsMissing() {
    // Redis 7.0 answers for a missing key first.
    try (TestEngine engine = new TestEngine()) {
      assertThat(engine.run("BITCOUNT missing 0")).isEqualTo("-ERR syntax error");
      assertThat(engine.run("BITPOS missing 0 x")).startsWith("-ERR value is not an integer");
    }
  }

  @InBothProtocols
  void randomCommandsAnswerAndNotifyAsRedisDoes(int protocol) {
    for (int seed : Grammar.seeds()) {
      try (Twins twins = new Twins(protocol)) {
        TwinEvents.compare(twins, new Grammar(2L * seed + protocol, COMMANDS), 900, "MGET a b c");
      }
    }
  }

  @Test
  void combinesLongStringsIntoANewKeyAnOldOneOrASource() {
    Random random = new Random(1);
    int[] lengths = {0, 5, 8191, 8192, 8200, 20_003, 20_003, 20_003};
    try (Twins twins = new Twins(2)) {
      for (int turn = 0; turn < 300; turn++) {
        byte[] bits = new byte[lengths[random.nextInt(lengths.length)]];
        random.nextBytes(bits);
        twins.same("SET", random.nextInt(4), bits, "EX", 1000);
        String operation = List.of("AND", "OR", "XOR", "NOT").get(random.nextInt(4));
        int target = random.nextInt(4);
        StringBuilder command = new StringBuilder("BITOP " + operation + " " + target);
        random
            .ints(operation.equals("NOT") ? 1 : 1 + random.nextInt(4), 0, 5)
            .forEach(source -> command.append(" ").append(source));
        twins.run(command + "\nTTL " + target + "\nMGET 0 1 2 3");
      }
    }
  }

  @Test
  void combinesStringsThatGrowFromShortOnes() {
    Random random = new Random(2);
    try (Twins twins = new Twins(2)) {
      for (int turn = 0; turn < 200; turn++) {
        byte[] bits = new byte[random.nextInt(200)];
        random.nextBytes(bits);
        twins.same("APPEND", random.nextInt(5), bits);
        twins.same("SETBIT", random.nextInt(5), random.nextInt(1 + 100 * turn), 1);
        twins.run("BITOP XOR x 0 1 2 3 4\nBITOP AND a 0 1 2\nBITOP OR o 1 2 3 4");
        twins.run("MGET x a o 0 1 2 3 4");
      }
    }
  }
}
