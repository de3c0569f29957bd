package dev.cinnabar.engine.rdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.support.Soundness;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.testing.FuzzTarget;
import dev.cinnabar.testing.Fuzzer;
import dev.cinnabar.testing.Resp;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The targets add the checksum themselves, which no fuzzer would get past. */
class RdbFuzzTest {
  @ParameterizedTest
  @ValueSource(classes = {Rdb.class, Payloads.class})
  void survivesFuzzing(Class<? extends FuzzTarget> target) throws Exception {
    Fuzzer.check(target);
  }

  private static List<byte[]> shortValues() throws IOException {
    return CorruptionTest.valuesInEveryEncoding().stream().filter(v -> v.length < 4000).toList();
  }

  private abstract static class OnSmallEngine implements FuzzTarget {
    final TestEngine engine = new TestEngine(builder -> builder.budget(new HeapBudget(16 << 20)));

    @Override
    public void close() {
      engine.close();
    }
  }

  static final class Rdb extends OnSmallEngine {
    @Override
    public List<byte[]> seeds() throws IOException {
      List<byte[]> files = new ArrayList<>();
      for (byte[] value : shortValues()) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.writeBytes(Rdbs.bytes("'REDIS0012 fa 01 'a c001 fe01 fb0101 fc00d8c32cbb030000 f805"));
        file.writeBytes(new byte[] {value[0], 1, 'k'});
        file.write(value, 1, value.length - 1);
        file.writeBytes(Rdbs.bytes("fdffffff7f f902 00 01 's c13930 ff"));
        files.add(file.toByteArray());
      }
      engine.call("FUNCTION", "LOAD", Sample.library("sample", "answer"));
      for (byte[] file : List.of(Rdbs.save(engine), Rdbs.fixture("redis-7.4-cluster"))) {
        files.add(Arrays.copyOf(file, file.length - Long.BYTES));
      }
      return files;
    }

    @Override
    public boolean accepts(byte[] input) throws IOException {
      byte[] file = Rdbs.withChecksum(input);
      try {
        assertThat(RdbLoader.heapNeeded(new ByteArrayInputStream(file))).isNotNegative();
      } catch (RdbException damage) {
        assertThat(damage.offset()).isNotNegative();
      }
      try {
        Rdbs.load(engine, file);
      } catch (RdbException damage) {
        return false;
      } catch (CommandException tooLarge) {
        assertThat(tooLarge.code()).isEqualTo("OOM");
        return false;
      }
      Rdbs.assertSound(engine);
      return true;
    }
  }

  /** What is restored must also bear being read and changed. */
  static final class Payloads extends OnSmallEngine {
    private static final String USES =
        """
        COPY k copy
        PFCOUNT k
        PFADD k a
        SORT k ALPHA
        LINSERT k BEFORE 0 a
        RPOP k 2
        SADD k 1 a
        SPOP k 2
        HINCRBY k f1 1
        HTTL k FIELDS 1 f2
        HRANDFIELD k -3 WITHVALUES
        ZINCRBY k 1 m1
        ZPOPMIN k
        GEOPOS k m2
        XINFO STREAM k FULL
        XINFO GROUPS k
        XADD k * a 1
        XREADGROUP GROUP busy ann STREAMS k k 0 >
        XAUTOCLAIM k busy bob 0 0
        XREVRANGE k + -
        XTRIM k MAXLEN 2""";

    @Override
    public List<byte[]> seeds() throws IOException {
      return shortValues();
    }

    @Override
    public boolean accepts(byte[] input) throws IOException {
      engine.run("FLUSHALL");
      Resp reply = engine.call("RESTORE", "k", 0, Rdbs.payload(input));
      Soundness.checkAnswer(reply);
      if (reply.isError()) {
        assertThat(engine.run("DBSIZE")).isEqualTo(":0");
        return false;
      }
      USES.lines().map(engine::run).forEach(Soundness::checkAnswer);
      Rdbs.assertSound(engine);
      return true;
    }
  }
}
