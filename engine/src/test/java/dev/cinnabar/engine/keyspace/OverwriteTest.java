package dev.cinnabar.engine.keyspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A long string is written over in place, which nobody may notice. */
class OverwriteTest {
  private static final String OLD = "a".repeat(8000);
  private static final String NEW = "b".repeat(8000);

  @RegisterExtension final TestEngine engine = new TestEngine();

  @ParameterizedTest
  @ValueSource(ints = {1, 7000, 7500, 8000, 8001})
  void valueOfAnyLengthReplacesAllOfTheOldOne(int length) {
    engine.call("SET", "k", OLD, "EX", 100);
    engine.call("SET", "k", "b".repeat(length));
    engine.run("SETRANGE k 8005 c");
    assertThat(engine.call("GET", "k").text())
        .isEqualTo("b".repeat(length) + "\0".repeat(8005 - length) + "c");
    assertThat(engine.run("TTL k")).isEqualTo(":-1");
    engine.run("DEL k");
    assertThat(engine.engine().core().keyspace().memory()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"BITOP OR k new", "COPY new k REPLACE", "RENAME new k"})
  void snapshotKeepsTheOldValue(String write) {
    engine.call("MSET", "k", OLD, "new", NEW);
    Core core = engine.engine().core();
    List<HashTable<Object>> snapshot = new ArrayList<>();
    core.lock().run(() -> snapshot.addAll(core.keyspace().snapshot()));
    engine.run(write);
    assertThat(engine.call("GET", "k").text()).isEqualTo(NEW);
    HashTable<Object> keys = snapshot.get(0);
    StringValue saved = (StringValue) Entries.value(keys, keys.find(Bytes.of("k")));
    assertThat(Bytes.text(saved.toBytes())).isEqualTo(OLD);
  }

  @Test
  void scriptKeepsTheStringThatItStored() {
    String script =
        "redis.call('SET', 'k', ARGV[1]) redis.call('SET', 'k', ARGV[2]) return ARGV[1]";
    assertThat(engine.call("EVAL", script, 0, OLD, NEW).text()).isEqualTo(OLD);
  }
}
