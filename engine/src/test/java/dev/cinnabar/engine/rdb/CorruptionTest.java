package dev.cinnabar.engine.rdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.testing.Fuzzer;
import dev.cinnabar.testing.Resp;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CorruptionTest {
  private static final String ID = "0000000000000001 0000000000000001";
  private static final String TIME = "0000000000000000";

  private final HeapBudget budget = new HeapBudget(8 << 20);
  @RegisterExtension final TestEngine engine = new TestEngine(builder -> builder.budget(budget));

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      delimiter = '|',
      textBlock =
          """
          a member twice | 02 02 01 'a 01 'a
          a field twice | 04 02 01 'a 01 'v 01 'a 01 'w
          a member twice | 05 02 01 'a TIME 01 'a TIME
          not a number | 05 01 01 'a 000000000000f87f
          not a number | 11 0f 0f000000 0200 81 'a 02 83 'nan 04 ff
          is empty | 01 00
          is empty | 10 07 07000000 0000 ff
          lacks an element | 10 0a 0a000000 0100 81 'a 02 ff
          wrong count | 14 0a 0a000000 0200 81 'a 02 ff
          out of order | 0b 0c 02000000 02000000 0200 0100
          bad deadline | 18 ffffffffffffff7f 01 01 01 'a 01 'v
          ends too early | 00 807fff0000 'short
          ends too early | 01 807fffffff 01 'a
          longer than 2 GB | 00 810000010000000000
          impossible length | 00 c3 05 807fff0000 00 'a e0ff00
          is damaged | 00 c3 05 4100 00 'a e0ff00
          is damaged | 00 c3 05 4110 00 'a e0ff00
          is damaged | 00 c3 05 4109 00 'a e0ff01
          is damaged | 00 c3 04 01 00 'a 00 'b
          out of order | 0f 02 NODE NODE 02 0101 00
          wrong length | 0f 01 NODE 02 0101 00
          after its last id | 0f 01 NODE 01 0100 00
          a group twice | 0f 00 00 0101 02 01 'g 0000 00 00 01 'g 0000 00 00
          has no consumer | 0f 00 00 0101 01 01 'g 0101 01 ID TIME 01 00
          not pending | 0f 00 00 0101 01 01 'g 0101 01 ID TIME 01 01 01 'c TIME 02 ID ID
          """)
  void namedDamageIsAnErrorThatChangesNothing(String problem, String words) {
    String node =
        "10 ID 1d 1d000000 0a00 0101 0001 0101 81 'f 02 0001 0201 0001 0001 81 'v 02 0401 ff";
    String records = words.replace("NODE", node).replace("TIME", TIME).replace("ID", ID);
    engine.run("SET k kept");
    assertThat(engine.call("RESTORE", "k", 0, Rdbs.payload(Rdbs.bytes(records)), "REPLACE"))
        .hasToString("-ERR Bad data format");
    byte[] file = Rdbs.bytes("'REDIS0012 " + records.replaceFirst(" ", " 01 'k "));
    assertThatThrownBy(() -> Rdbs.load(engine, file))
        .isInstanceOf(RdbException.class)
        .hasMessageContaining(problem);
    assertThat(engine.run("GET k")).isEqualTo("\"kept\"");
  }

  @Test
  void payloadThatExpandsPastTheBudgetIsRefused() {
    try (TestEngine roomy = new TestEngine()) {
      roomy.run("SETRANGE zeros 20000000 x");
      String bomb = roomy.call("DUMP", "zeros").text();
      assertThat(bomb.length()).isLessThan(300_000);
      assertThat(engine.call("RESTORE", "k", 0, bomb).text()).startsWith("OOM");
    }
  }

  @Test
  void mutatedPayloadIsRefusedOrSound() throws IOException {
    Random random = new Random(1);
    int refused = 0;
    int accepted = 0;
    for (byte[] original : valuesInEveryEncoding()) {
      for (int round = 0; round < (original.length < 1000 ? 200 : 20); round++) {
        engine.run("SET k kept");
        Resp reply =
            engine.call(
                "RESTORE", "k", 0, Rdbs.payload(Fuzzer.mutate(original, random)), "REPLACE");
        if (reply.isError()) {
          refused++;
          assertThat(reply).hasToString("-ERR Bad data format");
          assertThat(engine.run("GET k")).isEqualTo("\"kept\"");
        } else {
          accepted++;
          Rdbs.assertSound(engine);
        }
      }
    }
    assertThat(Math.min(refused, accepted)).isGreaterThan(1000);
  }

  @Test
  void mutatedFileIsRefusedOrSound() throws IOException {
    Random random = new Random(2);
    Sample.fill(engine.connect(), 12);
    engine.call("KEYS", "*large").texts().forEach(key -> engine.call("DEL", key));
    byte[] file = Rdbs.save(engine);
    byte[] original = Arrays.copyOf(file, file.length - Long.BYTES);
    int refused = 0;
    for (int round = 0; round < 1500; round++) {
      engine.run("SET k kept");
      try {
        Rdbs.load(engine, Rdbs.withChecksum(Fuzzer.mutate(original, random)));
        Rdbs.assertSound(engine);
      } catch (RdbException damage) {
        refused++;
        assertThat(damage.offset()).isBetween(0L, file.length + 30L);
        assertThat(engine.run("GET k")).isEqualTo("\"kept\"");
      }
    }
    assertThat(refused).isBetween(100, 1400);
  }

  /** Cuts the collections and the compressed strings out of the fixtures, and out of our own. */
  static List<byte[]> valuesInEveryEncoding() throws IOException {
    List<byte[]> values = new ArrayList<>();
    for (String name : List.of("redis-6.2", "valkey-8.0", "redis-7.4")) {
      cutValues(Rdbs.fixture(name), values);
    }
    try (TestEngine source = new TestEngine()) {
      Sample.fill(source.connect(), 12);
      cutValues(Rdbs.save(source), values);
    }
    values.add(Rdbs.bytes("09 0e 02 01 'a 02 01 'xy 00 01 'b 01 00 'z ff"));
    values.add(Rdbs.bytes("03 03 01 'a 03 '1.5 01 'b fe 01 'c ff"));
    return values;
  }

  private static void cutValues(byte[] file, List<byte[]> values) throws IOException {
    RdbInput in = new RdbInput(file, file.length, bytes -> {});
    ValueReader reader = new ValueReader(in, new Layout(new Random(0)));
    Records.Contents cutter =
        new Records.Contents() {
          @Override
          public void readKey(int database, Encoding encoding, long deadline, Usage usage)
              throws IOException {
            in.skipString();
            int start = (int) in.offset();
            boolean dull = encoding == Encoding.STRING && in.peek() != Markers.STRING_LZF;
            reader.read(encoding);
            byte[] value = Arrays.copyOfRange(file, start - 1, (int) in.offset());
            value[0] = (byte) encoding.code;
            if (!dull) {
              values.add(value);
            }
          }

          @Override
          public void readLibrary() throws IOException {
            in.skipString();
          }
        };
    Records.read(in, cutter, true);
  }
}
