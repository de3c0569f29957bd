package dev.cinnabar.engine.command.string;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.support.Grammar;
import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.TwinEvents;
import dev.cinnabar.engine.support.Twins;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StringCommandsTest {
  /** Its floats are sums of powers of two, which a long double holds exactly on any processor. */
  private static final String COMMANDS =
      """
      command = SET $key $value | SET $key $value $option | SET $key $value $option $option $option
      command = GET $key | MGET $key $key | GETDEL $key | GETSET $key $value | SETNX $key $value
      command = GETEX a $option | GETEX a $option $option | MSETNX $key $value $key $value
      command = MSET $key $value $key $value | APPEND $key $value | SETRANGE $key -1..1100 $value
      command = STRLEN $key | GETRANGE $key $index $index | SUBSTR $key $index $index | DEL $key
      command = INCR $key | DECR $key | INCRBY $key $number | DECRBY $key $number
      command = INCRBYFLOAT f $float | LCS $key $key $lcs $lcs
      key = a | b | c
      value = $number | "" | x | abracadabra | \377\376 | a-value-that-is-longer-than-the-forty-four-of-embstr
      number = -12..12 | 95..105 | 9223372036854775807 | -9223372036854775808 | 007
      index = -12..12 | -1200..1200 | $number
      float = 0.5 | -2.25 | 1e3 | -20..20 | x | inf
      option = | NX | XX | get | KEEPTTL | PERSIST | EXAT $time | pxat 4000000000000..4000000009999
      time = 4000000000..4000000009
      lcs = | LEN | IDX | IDX WITHMATCHLEN | IDX MINMATCHLEN -1..3 | MINMATCHLEN
      """;

  @InBothProtocols
  void setsAndGets(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(
          """
          GET k
          SET k v XX
          SET k v NX
          SET k w NX GET
          SET k w XX GET GET
          SET k v NX XX
          SET k v EX
          SET k v EX x
          SET k v EX 0
          SET k v PX -1
          SET k v EX 9223372036854775807
          SET k v PX 9223372036854775807
          SET k v EXAT 9223372036854776
          SET k v PXAT 9223372036854775807
          PEXPIRETIME k
          SET k v EX x PX 1
          SET k v EX x EX 1000
          SET k v EX 1000 KEEPTTL
          SET k v PXAT 1
          GET k
          SETEX k 0 v
          SETEX k x v
          PSETEX k -1 v
          SETEX k 1000 v
          PSETEX k 1000000 w
          GETEX k EX 0
          GETEX k PX x
          GETEX k PERSIST EX 1
          GETEX k PERSIST
          TTL k
          GETEX k EXAT 1
          GETEX k
          MSET a 1 b
          MSETNX a 1 b
          MSETNX a 1 a 2
          MSETNX b 1 a 3
          MGET a b
          GETDEL a
          GETDEL a
          COMMAND GETKEYSANDFLAGS SET k GET
          COMMAND GETKEYSANDFLAGS SET k v NX GET
          """);
    }
  }

  @InBothProtocols
  void refusesOtherTypes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(
          """
          SADD z m
          GET z
          MGET z
          SET z v GET
          SET z v GET EX 0
          SET z v NX
          SETNX z v
          GETSET z v
          GETDEL z
          GETEX z PERSIST
          APPEND z v
          STRLEN z
          SETRANGE z 0 v
          SETRANGE z 999999999999 v
          GETRANGE z 0 x
          GETRANGE z 0 1
          INCR z
          INCRBY z x
          INCRBYFLOAT z x
          LCS z k NOSUCH
          SET z v
          TYPE z
          """);
    }
  }

  @InBothProtocols
  void countsWithinALong(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(
          """
          DECRBY n -9223372036854775808
          INCRBY n -9223372036854775808
          DECR n
          INCR n
          SET n 9223372036854775806
          INCR n
          INCR n
          INCRBY n +1
          SET n -0
          INCR n
          INCRBYFLOAT n 0.1
          INCRBYFLOAT n 0.2
          INCRBYFLOAT n 1d
          INCRBYFLOAT n 1e999999
          INCRBYFLOAT n -Infinity
          INCRBYFLOAT missing nan
          EXISTS missing
          """);
    }
  }

  @InBothProtocols
  void keepsStringsWithinTheLongestAllowed(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.configure("proto-max-bulk-len", 1 << 20);
      twins.run(
          """
          SETRANGE k 1048576 x
          EXISTS k
          SETRANGE k 1048575 x
          APPEND k x
          GETRANGE k -3 -1
          SETRANGE a 510 x
          SETRANGE b 510 x
          LCS a b LEN
          APPEND b x
          LCS a b LEN
          """);
    }
  }

  @InBothProtocols
  void picksTheSameCommonSubsequence(int protocol) {
    Random random = new Random(protocol);
    try (Twins twins = new Twins(protocol)) {
      for (int i = 0; i < 150; i++) {
        int letters = 1 + random.nextInt(40);
        twins.same("MSET", "a", text(random, letters), "b", text(random, letters));
        twins.run("LCS a b\nLCS a b IDX WITHMATCHLEN");
      }
    }
  }

  private static byte[] text(Random random, int letters) {
    byte[] text = new byte[random.nextInt(260)];
    for (int i = 0; i < text.length; i++) {
      text[i] = (byte) (120 + random.nextInt(letters));
    }
    return text;
  }

  @InBothProtocols
  void randomCommandsAnswerAndNotifyAsRedisDoes(int protocol) {
    for (int seed : Grammar.seeds()) {
      try (Twins twins = new Twins(protocol)) {
        Grammar commands = new Grammar(2L * seed + protocol, COMMANDS);
        TwinEvents.compare(twins, commands, 600, "MGET a b c\nPEXPIRETIME a");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SETRANGE huge 536870911 x",
        "SETBIT huge 4294967295 1",
        "BITFIELD huge SET u8 4294967000 1",
        "SETRANGE large 536870911 x",
        "BITOP NOT huge large",
        "COPY large huge",
        "LCS wide wide"
      })
  void tinyCommandWithHugeResultIsRefusedAndChangesNothing(String command) {
    try (TestEngine engine = new TestEngine(options -> options.budget(new HeapBudget(8 << 20)))) {
      engine.run("CONFIG SET maxmemory 6mb");
      engine.run("SETRANGE large 4999999 x");
      engine.run("SETRANGE wide 10000 x");
      assertThat(engine.run(command)).startsWith("-OOM ");
      assertThat(engine.run("EXISTS huge")).isEqualTo(":0");
      assertThat(engine.run("STRLEN large")).isEqualTo(":5000000");
    }
  }
}
