package dev.cinnabar.engine.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.testing.Resp;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What clients may do, with real Redis as the judge. */
class EnforcementTest {
  private final AccessTwins twins = new AccessTwins();

  @AfterEach
  void close() {
    twins.close();
  }

  @Test
  void passwordKeepsNewClientsOutAndOldOnesIn() {
    twins.run(
        """
        AUTH x
        AUTH default anything
        AUTH a b c
        CONFIG SET requirepass secret
        PING
        ann: GET k
        ann: GET
        ann: MULTI
        ann: EXEC
        ann: HELLO
        ann: HELLO 4
        ann: AUTH wrong
        ann: AUTH nobody secret
        ann: HELLO 3 AUTH default wrong
        ann: HELLO 3 AUTH default
        ann: GET k
        ann: AUTH secret
        ann: AUTH wrong
        ann: GET k
        ann: RESET
        ann: GET k
        ann: HELLO 3 AUTH default secret SETNAME ann
        ann: CLIENT GETNAME
        ann: GET k
        bob: QUIT
        """);
  }

  @Test
  void clientThatNeverLoggedInIsInOnlyWhileNoPasswordIsNeeded() {
    twins.run(
        """
        CONFIG SET requirepass secret
        ann: PING
        ACL SETUSER default nopass
        ann: PING
        ACL SETUSER default off
        ann: PING
        ann: AUTH default x
        PING
        """);
  }

  @Test
  void failedConfigSetLeavesThePasswordAlone() {
    twins.run(
        """
        ACL SETUSER default >secret
        CONFIG SET requirepass other maxclients x
        ann: PING
        ann: AUTH other
        ann: AUTH secret
        CONFIG SET requirepass other maxclients 99
        ann: AUTH secret
        ann: AUTH other
        """);
  }

  @Test
  void transactionIsCheckedWhenQueuedAndAgainWhenRun() {
    twins.run(
        """
        ACL SETUSER ann on >p +@all -incr ~a* &c
        ann: AUTH ann p
        ann: ACL WHOAMI
        ann: MULTI
        ann: INCR a
        ann: SET b 1
        ann: EXEC
        ann: MULTI
        ann: SET a1 1
        ann: SET a2 1
        ann: GET a1
        ann: PUBLISH c m
        ACL SETUSER ann -get resetkeys ~a1 resetchannels
        ann: EXEC
        MGET a1 a2 b
        ann: MULTI
        ACL SETUSER ann -exec off
        ann: EXEC
        ann: PING
        ann: AUTH ann p
        """);
  }

  @Test
  void scriptsAndFunctionsHaveTheirCallersRights() {
    String call = "return(redis.pcall(unpack(ARGV)))";
    String check = "return(redis.acl_check_cmd(unpack(ARGV)))";
    twins.same(
        "FUNCTION",
        "LOAD",
        "#!lua name=l\nredis.register_function('f', function(k, a) return redis.pcall(unpack(a)) end)");
    twins.run("ACL SETUSER ann on nopass +@all -incr ~a* &c\nann: AUTH ann p");
    for (String args : List.of("SET a 1", "SET b 1", "INCR a", "PUBLISH c m", "PUBLISH d m")) {
      twins.run("ann: EVAL " + call + " 0 " + args);
      twins.run("ann: EVAL " + check + " 0 " + args);
      twins.run("ann: FCALL f 0 " + args);
    }
    twins.run("ann: EVAL return(1) 1 b\nMGET a b");
  }

  @Test
  void blockedCommandIsCheckedAgainWhenItWakes() {
    twins.run("ACL SETUSER ann on nopass +@all ~a\nann: AUTH ann p\nann: BLPOP a 0 ...");
    twins.awaitBlockedClient();
    twins.run("ACL SETUSER ann resetkeys\nRPUSH a x");
    // Redis 7.0 serves it unchecked.
    if (twins.redisIsCurrent()) {
      twins.run("ann: ?\nLLEN a");
    }
  }

  @Test
  void sortReadsOtherKeysOnlyForThoseWhoMayReadAll() {
    twins.run("RPUSH a 1 2\nMSET w1 2 w2 1\nACL SETUSER ann on nopass\nann: AUTH ann p");
    for (String rules : List.of("+sort ~a ~w*", "+sort ~a (+get ~*)", "+sort %R~*", "(+sort ~*)")) {
      twins.run("ACL SETUSER ann reset " + rules);
      twins.run(
          "ann: SORT a BY w*\nann: SORT a GET w*\nann: SORT a BY nosort\nann: SORT a STORE b");
    }
  }

  @Test
  void subscriberThatLosesAChannelIsDropped() {
    twins.run("ACL SETUSER u on nopass +@all &a &b* &c &d");
    for (String client : List.of("a", "b", "c", "d")) {
      twins.run(client + ": AUTH u p");
    }
    twins.run(
        """
        a: SUBSCRIBE a
        b: PSUBSCRIBE b1*
        b: PSUBSCRIBE b*
        c: SSUBSCRIBE c
        d: SUBSCRIBE d
        ACL SETUSER u resetchannels &b? &d
        a: ?
        b: ?
        c: ?
        PUBLISH a m
        PUBLISH d m
        d: ?
        """);
  }

  @Test
  void removingAUserHangsUpOnItsClients() {
    twins.run(
        """
        ACL SETUSER ann on nopass +@all
        ACL SETUSER bob on nopass +@all
        a: AUTH ann p
        b: AUTH bob p
        c: AUTH bob p
        CLIENT KILL USER nobody
        CLIENT KILL USER ann
        a: ?
        b: ACL DELUSER bob
        b: ?
        c: ?
        """);
  }

  @Test
  void denialsAreLoggedAndJoined() {
    twins.run(
        """
        ACL SETUSER ann on >p +@all -incr -config|get ~a &c
        ann: AUTH ann wrong
        ann: HELLO 2 AUTH bob wrong
        ann: AUTH ann p
        ann: MGET a b
        ann: CONFIG GET x
        ann: GET b
        ann: PUBLISH d m
        ann: EVAL return(redis.pcall('incr','a')) 0
        ann: MULTI
        ann: GET b
        ACL DRYRUN ann GET z
        """);
    assertThat(twins.sameAfter(EnforcementTest::timeless, "ACL", "LOG").items()).hasSize(7);
    twins.run("CONFIG SET acllog-max-len 2\nann: GET y");
    assertThat(twins.sameAfter(EnforcementTest::timeless, "ACL", "LOG").items()).hasSize(2);
  }

  /** Each entry up to its user's name. Times and the client's line follow. */
  private static Resp timeless(Resp log) {
    return new Resp(
        '*',
        "",
        log.items().stream().map(one -> new Resp('*', "", one.items().subList(0, 10))).toList());
  }
}
