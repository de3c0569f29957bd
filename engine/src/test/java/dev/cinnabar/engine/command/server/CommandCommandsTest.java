package dev.cinnabar.engine.command.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CommandCommandsTest {
  @RegisterExtension final TestEngine engine = new TestEngine();

  @InBothProtocols
  void describesAndFindsKeysAsRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(
          """
          COMMAND INFO get LMOVE lmpop memory|usage what get|key
          COMMAND DOCS what
          COMMAND LIST what
          COMMAND LIST FILTERBY what ever
          COMMAND LIST FILTERBY MODULE json
          COMMAND LIST FILTERBY ACLCAT what
          COMMAND LIST FILTERBY PATTERN CLIENT|*ID
          COMMAND GETKEYS what key
          COMMAND GETKEYS ping a
          COMMAND GETKEYS spublish a b
          COMMAND GETKEYS get a b
          COMMAND GETKEYS mset a 1 b 2
          COMMAND GETKEYS blpop a b 0
          COMMAND GETKEYS lmpop 2 a b left
          COMMAND GETKEYS lmpop 9 a b left
          COMMAND GETKEYS eval script 0
          COMMAND GETKEYS eval script 1 a b
          COMMAND GETKEYS memory usage a
          COMMAND GETKEYSANDFLAGS lmove a b left right
          COMMAND GETKEYSANDFLAGS set a 1
          COMMAND GETKEYSANDFLAGS sort a store b
          COMMAND GETKEYSANDFLAGS migrate host 1 a 0 1
          COMMAND GETKEYSANDFLAGS migrate host 1  0 1 AUTH keys KEYS a b
          """);
      twins.sameInAnyOrder(1, "COMMAND", "LIST", "FILTERBY", "ACLCAT", "transaction");
    }
  }

  @Test
  void listsEveryCommandOnceWithItsGroup() {
    int count = (int) engine.call("COMMAND", "COUNT").asLong();
    assertThat(engine.call("COMMAND").items()).hasSize(count);
    assertThat(engine.call("COMMAND", "DOCS").items()).hasSize(2 * count);
    assertThat(engine.call("COMMAND", "LIST").texts())
        .contains("get", "client|list")
        .doesNotHaveDuplicates();
    assertThat(engine.run("COMMAND DOCS get"))
        .isEqualTo("[\"get\", [\"summary\", \"@read @string @fast\", \"group\", \"string\"]]");
  }
}
