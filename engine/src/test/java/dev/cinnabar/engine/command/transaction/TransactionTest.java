package dev.cinnabar.engine.command.transaction;

import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.Twins;

class TransactionTest {
  @InBothProtocols
  void queuesRefusesAndAbortsAsRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(
          """
          EXEC
          DISCARD
          MULTI
          MULTI
          WATCH a
          PING
          SELECT 99
          ECHO hi
          EXEC
          MULTI
          NOSUCH a b
          PING
          EXEC
          MULTI
          ECHO
          EXEC
          MULTI
          EXEC extra
          EXEC
          MULTI
          PING
          DISCARD
          CONFIG NOSUCH
          CONFIG
          CONFIG GET hash-max-ziplist-value
          """);
    }
  }
}
