package dev.cinnabar.engine.rdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.support.Inventory;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTest {
  private static final String WRITES =
      """
      APPEND repetitive #
      SETRANGE medium # x
      INCR 12
      SET new:# 1
      PEXPIRE expiring 1000#
      LSET list:SIZE 2 #
      LPUSH list:SIZE #
      RPOP list:SIZE
      SADD set:SIZE new#
      SREM set:SIZE m#
      SADD integers:SIZE -#
      SPOP integers:SIZE
      HINCRBY hash:SIZE f# 1
      HSET expiring-hash:SIZE f# 0
      HPEXPIRE expiring-hash:SIZE 1 FIELDS 1 f#
      ZINCRBY zset:SIZE 1 m#
      ZPOPMIN zset:SIZE
      XADD stream:large * n #
      XDEL stream:large #-1
      XREADGROUP GROUP busy c# STREAMS stream:small >
      XCLAIM stream:small busy lazy 0 1-9
      XACK stream:small busy 3-0""";

  @RegisterExtension final TestEngine engine = new TestEngine();
  @RegisterExtension final TestEngine reloaded = new TestEngine();

  @ParameterizedTest
  @ValueSource(strings = {"FLUSHALL", "SWAPDB 0 3", "RENAME zset:huge hash:huge", "FUNCTION FLUSH"})
  void showsItsMomentWhileWritesGoOn(String upheaval) throws Exception {
    Sample.fill(engine.connect(), 12);
    Sample.fillHuge(engine.connect());
    Map<String, String> moment = Inventory.of(engine);
    Snapshot snapshot = Rdbs.take(engine);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    FutureTask<Void> saving =
        new FutureTask<>(
            () -> {
              snapshot.writeTo(file, true);
              return null;
            });
    write(0);
    new Thread(saving).start();
    for (int round = 1; round < 20; round++) {
      write(round);
    }
    assertThat(engine.run(upheaval)).isEqualTo("+OK");
    write(20);
    saving.get();
    Rdbs.load(reloaded, file.toByteArray());
    assertThat(moment.equals(Inventory.of(reloaded))).isTrue();

    ByteArrayOutputStream afterAllWrites = new ByteArrayOutputStream();
    snapshot.writeTo(afterAllWrites, true);
    assertThat(Arrays.mismatch(afterAllWrites.toByteArray(), file.toByteArray())).isEqualTo(-1);
  }

  private void write(int round) {
    for (String size : List.of("small", "large", "huge")) {
      WRITES.replace("SIZE", size).replace("#", "" + round).lines().forEach(engine::run);
    }
    engine.advance(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 12})
  void hasTheOldestVersionThatHoldsEverything(int version) throws IOException {
    Sample.fill(engine.connect(), version);
    byte[] file = Rdbs.save(engine);
    assertThat(Bytes.text(file, 9)).isEqualTo("REDIS00" + version);
    Rdbs.load(reloaded, file);
    assertThat(Inventory.of(reloaded)).isEqualTo(Inventory.of(engine));
  }

  @ParameterizedTest
  @CsvSource({"allkeys-lru, IDLETIME", "volatile-lfu, FREQ"})
  void keepsWhatEvictionKnowsOfKeys(String policy, String measure) throws IOException {
    engine.call("CONFIG", "SET", "maxmemory-policy", policy);
    reloaded.call("CONFIG", "SET", "maxmemory-policy", policy);
    engine.call("RESTORE", "k", 0, Rdbs.payload(Rdbs.bytes("00 01 'v")), measure, 200);
    Rdbs.load(reloaded, Rdbs.save(engine));
    assertThat(reloaded.call("OBJECT", measure, "k")).hasToString(":200");
  }

  @Test
  void failedWriteIsTheStreamsOwnException() throws IOException {
    IOException full = new IOException("No space left on device");
    OutputStream disk =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw full;
          }
        };
    Snapshot snapshot = Rdbs.take(engine);
    assertThatThrownBy(() -> snapshot.writeTo(disk, false)).isSameAs(full);
  }
}
