package dev.cinnabar.engine.pubsub;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PubSubTest {
  private static final String MARK = "end-of-messages";

  /** One more connection to each twin, on which everything that arrives is compared. */
  private record Listener(Wire ours, Wire theirs) implements AutoCloseable {
    static Listener of(Twins twins, int protocol) {
      Listener listener = new Listener(new EngineWire(twins.engine()), twins.connectToRedis());
      listener.ours.call("HELLO", protocol);
      listener.theirs.call("HELLO", protocol);
      return listener;
    }

    List<Resp> same(String lines) {
      List<Resp> received = exchange(ours, lines);
      assertThat(received).as(lines).isEqualTo(exchange(theirs, lines));
      return received;
    }

    private static List<Resp> exchange(Wire wire, String lines) {
      lines.lines().forEach(line -> wire.send(Wire.words(line)));
      wire.send("PING", MARK);
      List<Resp> received = new ArrayList<>();
      for (Resp next = wire.read(); !next.toString().contains(MARK); next = wire.read()) {
        received.add(next);
      }
      return received;
    }

    @Override
    public void close() {
      exchange(theirs, "RESET");
      theirs.close();
    }
  }

  @InBothProtocols
  void confirmsAndRefusesAsRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol);
        Listener listener = Listener.of(twins, protocol)) {
      listener.same(
          """
          UNSUBSCRIBE
          PUNSUBSCRIBE a b
          SUNSUBSCRIBE
          SUBSCRIBE a b a
          PSUBSCRIBE a*
          SSUBSCRIBE s t
          PING
          LLEN l
          PUBSUB NUMPAT
          NOSUCH
          SUBSCRIBE
          UNSUBSCRIBE a c
          UNSUBSCRIBE
          UNSUBSCRIBE
          PUNSUBSCRIBE
          LLEN l
          SUNSUBSCRIBE s
          SUNSUBSCRIBE
          LLEN l
          MULTI
          SUBSCRIBE a
          SSUBSCRIBE s
          LLEN l
          EXEC
          RESET
          PUBSUB NUMSUB a
          """);
    }
  }

  @InBothProtocols
  void deliversAndCountsAsRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol);
        Listener listener = Listener.of(twins, protocol)) {
      listener.same("SUBSCRIBE news \u00ff\nPSUBSCRIBE n[^a]w? x*\nSSUBSCRIBE news");
      twins.run(
          """
          PUBLISH news one
          PUBLISH newt two
          PUBLISH naws three
          PUBLISH \u00ff four
          SPUBLISH news five
          SPUBLISH newt six
          PUBSUB CHANNELS n*
          PUBSUB CHANNELS a b
          PUBSUB SHARDCHANNELS
          PUBSUB SHARDCHANNELS x*
          PUBSUB NUMSUB
          PUBSUB NUMSUB news newt news
          PUBSUB SHARDNUMSUB news newt
          PUBSUB NUMPAT
          PUBSUB NUMPAT x
          PUBSUB NOSUCH
          PUBSUB
          """);
      twins.sameInAnyOrder(1, "PUBSUB", "CHANNELS");
      assertThat(listener.same("")).hasSize(5);
    }
  }

  @InBothProtocols
  void randomSubscriptionsReceiveAsOnRedis(int protocol) {
    Random random = new Random(protocol);
    try (Twins twins = new Twins(protocol);
        Listener first = Listener.of(twins, protocol);
        Listener second = Listener.of(twins, protocol)) {
      for (int i = 0; i < 300; i++) {
        String scope = List.of("", "P", "S").get(random.nextInt(3));
        String verb = scope + (random.nextBoolean() ? "SUBSCRIBE" : "UNSUBSCRIBE");
        Listener listener = random.nextBoolean() ? first : second;
        listener.same(verb + " c" + random.nextInt(3) + " c" + random.nextInt(3));
        twins.same(random.nextBoolean() ? "PUBLISH" : "SPUBLISH", "c" + random.nextInt(3), i);
        twins.run("PUBSUB NUMSUB c0 c1\nPUBSUB SHARDNUMSUB c2\nPUBSUB NUMPAT");
      }
    }
  }

  @Test
  void aMessageToOneselfFollowsTheReply() {
    try (TestEngine engine = new TestEngine()) {
      EngineWire client = engine.connect();
      client.run("HELLO 3");
      client.run("SUBSCRIBE c");
      assertThat(client.run("PUBLISH c hi")).isEqualTo(":1");
      assertThat(client.read()).hasToString(">[\"message\", \"c\", \"hi\"]");
    }
  }

  @Test
  void aClientWithRepliesOffStillGetsConfirmationsAndMessages() {
    try (TestEngine engine = new TestEngine()) {
      EngineWire client = engine.connect();
      client.send("CLIENT", "REPLY", "OFF");
      assertThat(client.run("SUBSCRIBE c")).isEqualTo("[\"subscribe\", \"c\", :1]");
      engine.run("PUBLISH c hi");
      assertThat(client.read()).hasToString("[\"message\", \"c\", \"hi\"]");
    }
  }

  @Test
  void subscriptionsShowInTheServersReports() {
    try (TestEngine engine = new TestEngine()) {
      EngineWire client = engine.connect();
      List.of("SUBSCRIBE a b c", "PSUBSCRIBE a b", "SSUBSCRIBE a")
          .forEach(line -> client.send(Wire.words(line)));
      assertThat(engine.run("CLIENT LIST")).contains(" flags=P db=0 sub=3 psub=2 ssub=1 ");
      assertThat(engine.run("INFO"))
          .contains(
              "pubsub_clients:1\r",
              "pubsub_channels:3\r",
              "pubsub_patterns:2\r",
              "pubsubshard_channels:1\r");
    }
  }

  @Test
  void aClientThatLeavesTakesItsSubscriptionsAlong() {
    try (TestEngine engine = new TestEngine()) {
      EngineWire client = engine.connect();
      client.run("SUBSCRIBE c");
      client.run("PSUBSCRIBE *");
      client.run("SSUBSCRIBE c");
      client.close();
      assertThat(engine.run("PUBSUB CHANNELS")).isEqualTo("[]");
      assertThat(engine.run("PUBSUB SHARDCHANNELS")).isEqualTo("[]");
      assertThat(engine.run("PUBSUB NUMPAT")).isEqualTo(":0");
    }
  }

  @InBothProtocols
  void announcesListEventsInRedisOrder(int protocol) {
    try (Twins twins = new Twins(protocol);
        Listener listener = Listener.of(twins, protocol)) {
      listener.same("PSUBSCRIBE __key*");
      for (String classes : List.of("KEAnm", "Kl", "Eg", "Al", "KE")) {
        twins.configure("notify-keyspace-events", classes);
        twins.run(
            """
            LLEN l
            LPOP l
            RPUSH l a b c d e f g
            LPUSHX l a
            LPOP l 0
            LINSERT l AFTER a x
            LINSERT l AFTER absent x
            LSET l 0 y
            LREM l 0 absent
            LREM l 0 x
            LTRIM l 0 -1
            LMOVE l m LEFT RIGHT
            RPOPLPUSH m m
            BRPOPLPUSH m l 0
            BLPOP l 0
            LMPOP 1 l RIGHT COUNT 2
            LTRIM l 1 0
            SELECT 3
            RPUSH l a
            LREM l 1 a
            SELECT 0
            """);
        listener.same("");
      }
    }
  }

  @Test
  void readsAndPrintsEventClassesAsRedisDoes() {
    try (Twins twins = new Twins(2)) {
      for (String classes : List.of("", "KEA", "g$lshzxetd", "mnEgK", "AKEnm", "xx")) {
        twins.configure("notify-keyspace-events", classes);
        twins.same("CONFIG", "GET", "notify-keyspace-events");
      }
      twins.same("CONFIG", "SET", "notify-keyspace-events", "KQ");
    }
  }
}
