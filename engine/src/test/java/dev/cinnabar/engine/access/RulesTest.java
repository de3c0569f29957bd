package dev.cinnabar.engine.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.Grammar;
import dev.cinnabar.testing.Resp;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules as they are written and described, with real Redis as the judge. */
class RulesTest {
  private static final String RULES =
      """
      command = $rule | $rule $rule | $rule $rule $rule $rule
      rule = $right | $right | $right | $flag | ( $right $right $right )
      flag = on | off | nopass | resetpass | >a | >b | clearselectors | skip-sanitize-payload
      flag = reset | +nothing | what
      right = $commands | $commands | $keys | $channels
      commands = +@all | -@all | +@read | -@read | +@write | -@write | +@slow | -@slow | +@fast
      commands = -@dangerous | +@pubsub | -@string | +@keyspace | -@admin | +@connection
      commands = +get | -get | +SET | -set | +select | -select | +select/1 | +get/A1 | +publish
      commands = +config | -config | +config/get | -config/set | +client/id | -client | +object
      keys = ~* | ~a* | ~b* | %R~a* | %W~a* | %R~b? | %W~b* | %RW~c1 | resetkeys | resetkeys
      channels = &* | &a* | &b1 | resetchannels | resetchannels
      """;
  private static final String CALLS =
      """
      command = GET $k | SET $k v | SET $k v GET | STRLEN $k | DEL $k $k | MSET $k v $k v
      command = RENAME $k $k | COPY $k $k | LMOVE $k $k LEFT LEFT | LPUSH $k v | LPOP $k
      command = BLPOP $k $k 0 | LMPOP 2 $k $k LEFT | ZUNIONSTORE $k 2 $k $k | SINTERCARD 2 $k $k
      command = SORT $k STORE $k | SORT $k LIMIT 0 1 STORE $k STORE $k | EVAL s 2 $k $k
      command = BITFIELD $k GET u1 0 | BITFIELD $k SET u1 0 1 | BITOP AND $k $k | PFMERGE $k $k
      command = XREAD STREAMS $k $k 0 0 | XREADGROUP GROUP g c STREAMS $k > | XINFO STREAM $k
      command = GEORADIUS $k 0 0 1 m STORE $k | OBJECT ENCODING $k | EXISTS $k | WATCH $k
      command = PUBLISH $k m | SPUBLISH $k m | SUBSCRIBE $k $k | SSUBSCRIBE $k | PSUBSCRIBE $p $p
      command = UNSUBSCRIBE $k | SELECT 0..1 | CONFIG GET x | CONFIG SET x y | CLIENT ID | PING
      command = FLUSHALL | AUTH x | COMMAND | COMMAND COUNT | OBJECT HELP
      k = a1 | a2 | b1 | b22 | c1
      p = a* | a1* | b1 | *
      """;

  private final AccessTwins twins = new AccessTwins();

  @AfterEach
  void close() {
    twins.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void rulesAreTakenAndDescribedAsRedisDoes(int protocol) {
    twins.same("HELLO", protocol);
    String cases =
        """
        on >a >b >a <b #%1$s
        #%1$s !%1$s nopass
        nopass > skip-sanitize-payload
        +get +set -get +@hash -hget +config|get +config -client +client|id +SELECT|Ab +@HASH
        allcommands -select +select|0 -@list nocommands
        +select|0 +select|1 +select|0 -@connection
        ~a %%R~b %%W~b %%w~c %%rw~d %%R~a ~
        ~a %%RW~*
        allkeys resetkeys allchannels resetchannels &a &a &b
        (+get ~a) (+set_%%W~b_&c) () (_+get__~a_)
        (+get) clearselectors
        +config|what
        +config|get|x
        +what|x
        +get|
        -get|x
        +@what
        ~* ~a
        &* &a
        %%X~a
        %%RR~a
        ~a_b
        &a_b
        (+get ~a
        (on)
        (+get +what ~a)
        (+get_(+set))
        on +get what
        """
            .formatted("0123456789abcdef".repeat(4));
    for (String rules : cases.lines().toList()) {
      twins.run("ACL SETUSER u reset\nACL SETUSER u " + rules + "\nACL GETUSER u\nACL LIST");
    }
  }

  @Test
  void subcommandsAnswerAsRedisDoes() {
    twins.run(
        """
        ACL WHOAMI
        ACL SETUSER bob
        ACL SETUSER ann
        ACL SETUSER failed what
        ACL SETUSER A_B
        ACL USERS
        ACL GETUSER nobody
        ACL DELUSER ann default
        ACL DELUSER ann ann nobody
        ACL USERS
        ACL CAT
        ACL CAT all
        ACL CAT a b
        ACL GENPASS 0
        ACL GENPASS 4097
        ACL GENPASS x
        ACL GENPASS 1 2
        ACL DRYRUN nobody GET k
        ACL DRYRUN bob what
        ACL DRYRUN bob CLIENT what
        ACL DRYRUN bob GET
        ACL LOG x
        ACL LOG -1
        ACL LOG 1 2
        ACL LOG RESET
        ACL LOAD
        ACL SAVE
        ACL what
        DEBUG SLEEP 0
        CONFIG SET aclfile x
        CONFIG SET enable-debug-command yes
        CONFIG GET enable-module-command
        CONFIG GET enable-protected-configs
        CONFIG SET acl-pubsub-default allchannels
        ACL SETUSER eve +publish (+subscribe)
        ACL GETUSER eve
        ACL DRYRUN eve PUBLISH c m
        ACL DRYRUN eve SUBSCRIBE c
        """);
    twins.sameAfter(reply -> reply.sorted(1), "ACL", "CAT", "Transaction");
    for (int bits : new int[] {1, 5, 128, 4096}) {
      twins.sameAfter(
          reply -> Resp.scalar('$', reply.text().replaceAll("[0-9a-f]", "x")),
          "ACL",
          "GENPASS",
          bits);
    }
  }

  @ParameterizedTest
  @MethodSource("dev.cinnabar.engine.support.Grammar#seeds")
  void randomRulesAllowWhatRedisAllows(int seed) {
    Grammar rules = new Grammar(seed, RULES);
    Grammar calls = new Grammar(seed, CALLS);
    Set<Character> verdicts = new HashSet<>();
    for (int round = 0; round < 300; round++) {
      Stream<String> words = Arrays.stream(rules.next()).map(w -> w.toString().replace('/', '|'));
      twins.same(Stream.concat(Stream.of("ACL", "SETUSER", "u"), words).toArray());
      twins.same("ACL", "GETUSER", "u");
      for (int i = 0; i < 10; i++) {
        Stream<Object> call = Arrays.stream(calls.next());
        verdicts.add(
            twins.same(Stream.concat(Stream.of("ACL", "DRYRUN", "u"), call).toArray()).type());
      }
    }
    assertThat(verdicts).contains('+', '$');
  }
}
