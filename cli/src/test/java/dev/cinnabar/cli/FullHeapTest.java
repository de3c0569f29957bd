package dev.cinnabar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.SocketWire;
import dev.cinnabar.testing.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Fills a server's heap in many ways. The server exits at the first {@code OutOfMemoryError}. The
 * property {@code full.heap.options} tries another collector.
 */
class FullHeapTest {
  private static final String OPTIONS =
      "-Xmx256m " + System.getProperty("full.heap.options", "-XX:+UseG1GC");

  /** A server whose budget is spent drops a client that sends much at once. */
  private static final int PIPELINE_BYTES = 16 * 1024;

  /** New for each test: large arrays that another left behind would cut the free heap in pieces. */
  private final ServerProcess server = ChildJvm.serve(OPTIONS);

  private final List<SocketWire> clients = new ArrayList<>();
  private final SocketWire wire = connect();

  @AfterEach
  void serverLivesAndRecovers() {
    clients.forEach(Wire::close);
    try (server) {
      assertThat(server.output()).doesNotContain("OutOfMemoryError", "ERROR");
      try (Wire fresh = server.connect()) {
        fresh.run("CLIENT KILL SKIPME yes");
        assertThat(fresh.run("FLUSHALL")).isEqualTo("+OK");
        fresh.run("SLOWLOG RESET");
        assertThat(fresh.run("SETRANGE room 1000000 x")).isEqualTo(":1000001");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "VALUES_OF_350_KB",
        "VALUES_OF_600_KB",
        "LIST_OF_600_KB",
        "APPENDED",
        "BITS",
        "RANGES"
      })
  void largeStringsEndInAnError(Shape shape) {
    allowTheMostData();
    fill(wire, shape::command);
    assertThat(wire.call("DBSIZE").asLong()).isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "SMALL_KEYS, KEYS *; SCAN 0 COUNT 100000000",
    "HUGE_HASH, HGETALL huge; HSCAN huge 0 COUNT 100000000; HRANDFIELD huge 2000000 WITHVALUES; DUMP huge",
    "HUGE_LIST, LRANGE huge 0 -1; SORT_RO huge; SORT_RO huge ALPHA GET # GET #; LPOP huge 100000000",
    "HUGE_SET, SUNION huge huge other; SDIFF huge other; SINTER huge huge; ZUNION 1 huge; SPOP huge 2000000",
    "HUGE_SORTED_SET, ZRANGE huge 0 -1 WITHSCORES; ZUNION 2 huge huge; ZDIFF 1 huge; ZPOPMIN huge 100000000",
    "HUGE_STREAM, XRANGE huge - +; XINFO STREAM huge FULL COUNT 0; XREAD STREAMS huge 0"
  })
  void everythingCanBeAskedOfAFullEngine(Shape shape, String requests) {
    allowTheMostData();
    fill(wire, shape::command);
    assertThat(wire.run("SAVE")).isEqualTo("+OK");
    for (String request : requests.split("; ", -1)) {
      askWithoutReading(Wire.words(request));
    }
  }

  /**
   * Entries of this size share chunks, and deleting every sixth leaves holes that are not closed.
   */
  @Test
  void holesBetweenEntriesDoNotExhaustTheHeap() {
    allowTheMostData();
    String value = "v".repeat(200);
    for (int round = 0; round < 3; round++) {
      String prefix = round + ":";
      fill(wire, step -> new Object[] {"SET", prefix + step, value});
      int keys = (int) wire.call("DBSIZE").asLong();
      assertThat(pipe(wire, step -> new Object[] {"DEL", prefix + 6 * step}, keys / 6)).isEmpty();
    }
    assertThat(wire.run("SAVE")).isEqualTo("+OK");
  }

  @Test
  void copiesAndUnionsThatAreThenChangedEndInAnError() {
    wire.run("CONFIG SET maxmemory 30mb");
    fill(wire, Shape.HUGE_SORTED_SET::command);
    allowTheMostData();
    List<String> steps =
        List.of(
            "COPY huge k#",
            "ZUNIONSTORE u# 2 k# huge",
            "ZREMRANGEBYRANK k# 0 9999",
            "SORT huge STORE s#");
    fill(wire, step -> Wire.words(steps.get(step % 4).replace("#", "" + step / 4)));
  }

  @ParameterizedTest
  @EnumSource(names = {"EXPIRING_KEYS", "VALUES_OF_600_KB"})
  void evictionTakesWritesWithoutEnd(Shape shape) {
    wire.run("CONFIG SET maxmemory-policy allkeys-lru");
    int steps = 150_000_000 / SocketWire.frame(shape.command(0)).length;
    assertThat(pipe(wire, shape::command, steps)).isEmpty();
    assertThat(wire.call("DBSIZE").asLong()).isBetween(1L, steps * 2L / 3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for i = 1, 1e9 do redis.call('set', i, string.rep('x', 200)) end",
        "for i = 1, 1e9 do redis.call('setrange', i, 30000, 'x') end",
        "for i = 1, 1e9 do redis.call('set', i, string.rep('x', 530000)) end",
        "local t = {} for i = 1, 1e9 do t[i] = {i} end",
        "local t = {} for i = 1, 1e9 do t[i] = string.rep('x', 530000) end",
        "local s = 'x' while true do s = s .. s end"
      })
  void scriptsEndInAnError(String script) {
    assertThat(wire.call("EVAL", script, 0).toString()).containsAnyOf("OOM", "memory");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 530_000})
  void transactionsEndInAnError(int bytes) {
    wire.run("MULTI");
    fill(wire, step -> new Object[] {"SET", step, new byte[bytes]});
    assertThat(wire.run("EXEC")).startsWith("-EXECABORT");
  }

  @Test
  void unreadRepliesCostOnlyTheirClients() {
    fill(wire, Shape.VALUES_OF_600_KB::command);
    for (int i = 0; i < 40; i++) {
      SocketWire client = connect();
      client.sendRaw("GET 1\r\n".repeat(1000).getBytes(UTF_8));
      assertThat(wire.run("STRLEN 1")).isEqualTo(":600000");
    }
  }

  @Test
  void pendingEntriesEndInAnError() {
    pipe(wire, step -> new Object[] {"XADD", "s", "*", "f", "v"}, 100_000);
    allowTheMostData();
    // Reading for a group is allowed over maxmemory, so the groups are made first.
    pipe(wire, step -> new Object[] {"XGROUP", "CREATE", "s", step, 0}, 40);
    boolean refused = false;
    for (int group = 0; group < 40 && !refused; group++) {
      refused = wire.call("XREADGROUP", "GROUP", group, "c", "STREAMS", "s", ">").isError();
    }
    assertThat(refused).isTrue();
  }

  @Test
  void renamingToLongNamesEndsInAnError() {
    pipe(wire, Shape.SMALL_KEYS::command, 20);
    fill(wire, step -> new Object[] {"RENAME", step, step + "x".repeat(30_000)});
  }

  @Test
  void watchesEndInAnError() {
    fill(wire, step -> Shape.batch("WATCH", null, step, 500, List::of));
  }

  @Test
  void subscriptionsEndInAnError() {
    fill(wire, step -> new Object[] {"SUBSCRIBE", step + "x".repeat(200)});
  }

  @Test
  void blockedClientsEndInAnError() {
    for (int step = 0; step < 350; step++) {
      connect().send(Shape.batch("BLPOP", null, step, 2000, i -> List.of(i + 1)));
      wire.run("PING");
    }
    assertThat(clients.get(clients.size() - 1).read().text()).startsWith("OOM");
  }

  @Test
  void namesEndInAnError() {
    String name = "x".repeat(60_000);
    boolean refused = false;
    for (int i = 0; i < 1200 && !refused; i++) {
      Wire client = connect();
      client.call("CLIENT", "SETINFO", "LIB-NAME", name);
      client.call("CLIENT", "SETINFO", "LIB-VER", name);
      refused = client.call("CLIENT", "SETNAME", name).isError();
    }
    assertThat(refused).isTrue();
    askWithoutReading("CLIENT", "LIST");
  }

  @Test
  void slowLogStopsGrowing() {
    wire.run("CONFIG SET slowlog-log-slower-than 0 slowlog-max-len 100000000");
    pipe(wire, step -> Shape.batch("EXISTS", null, step, 31, i -> List.of(new byte[128])), 60_000);
    assertThat(wire.call("SLOWLOG", "LEN").asLong()).isBetween(1000L, 59_000L);
  }

  @Test
  void tinyCommandsWithHugeResultsAreRefused() {
    wire.run("SADD set a");
    assertThat(wire.run("SETBIT bits 4294967295 1")).startsWith("-OOM");
    assertThat(wire.run("SRANDMEMBER set -2000000000")).startsWith("-OOM");
    assertThat(wire.run("DBSIZE")).isEqualTo(":1");
  }

  /** JDK 17's G1 never moves the values that are kept here, and later ones do as a last resort. */
  @Test
  void aStringThatFindsNoRoomInOnePieceChangesNothing() {
    try (ServerProcess survivor = ChildJvm.serve(OPTIONS + " -XX:-ExitOnOutOfMemoryError");
        SocketWire client = survivor.connect()) {
      client.run("CONFIG SET maxmemory 130mb");
      fill(client, Shape.VALUES_OF_600_KB::command);
      pipe(client, step -> new Object[] {"DEL", step % 10 == 0 ? "none" : step}, 130);
      client.run("SET old text");
      for (String key : List.of("old", "new")) {
        String before = client.run("GET " + key);
        Resp reply = client.call("SETRANGE", key, 150_000_000, "x");
        if (reply.isError()) {
          assertThat(reply.text()).startsWith("OOM");
          assertThat(client.run("GET " + key)).isEqualTo(before);
        } else {
          assertThat(client.run("STRLEN " + key)).isEqualTo(":150000001");
          client.run("DEL " + key);
        }
      }
      assertThat(client.run("STRLEN 10")).isEqualTo(":600000");
    }
  }

  private SocketWire connect() {
    clients.add(server.connect());
    return clients.get(clients.size() - 1);
  }

  private void allowTheMostData() {
    String info = wire.call("INFO", "memory").text();
    long ceiling =
        Long.parseLong(info.split("heap_budget:", 2)[1].lines().findFirst().orElseThrow());
    assertThat(wire.run("CONFIG SET maxmemory " + ceiling * 3 / 4)).isEqualTo("+OK");
  }

  /** Has the server build a reply, which may be an error, and throws it away with its client. */
  private void askWithoutReading(Object... command) {
    try (Socket client = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      client.getOutputStream().write(SocketWire.frame(command));
      assertThat(client.getInputStream().read()).as("the reply to %s", command[0]).isPositive();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    wire.run("CLIENT KILL SKIPME yes");
  }

  private static void fill(SocketWire client, IntFunction<Object[]> commands) {
    assertThat(pipe(client, commands, Integer.MAX_VALUE)).startsWith("OOM");
  }

  /** Sends commands until one is refused, and gives its error, or nothing if none was. */
  private static String pipe(SocketWire client, IntFunction<Object[]> commands, int steps) {
    String error = "";
    for (int step = 0; step < steps && error.isEmpty(); ) {
      ByteArrayOutputStream frames = new ByteArrayOutputStream();
      int first = step;
      while (step < steps && frames.size() < PIPELINE_BYTES) {
        frames.writeBytes(SocketWire.frame(commands.apply(step++)));
      }
      client.sendRaw(frames.toByteArray());
      for (int i = first; i < step; i++) {
        Resp reply = client.read();
        error = reply.isError() && error.isEmpty() ? reply.text() : error;
      }
    }
    return error;
  }
}
