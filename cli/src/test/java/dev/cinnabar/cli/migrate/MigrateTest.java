package dev.cinnabar.cli.migrate;

import static dev.cinnabar.cli.migrate.Migrations.argument;
import static dev.cinnabar.cli.migrate.Migrations.before;
import static dev.cinnabar.cli.migrate.Migrations.call;
import static dev.cinnabar.cli.migrate.Migrations.files;
import static dev.cinnabar.cli.migrate.Migrations.migrate;
import static dev.cinnabar.cli.migrate.Migrations.migrateWatched;
import static dev.cinnabar.cli.migrate.Migrations.open;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.server.Server;
import dev.cinnabar.testing.CuttingProxy;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.SocketWire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MigrateTest {
  private static final String LIBRARY =
      "#!lua name=greetings\nredis.register_function('hello', function() return 'hi' end)";

  private static ServerProcess one;
  private static ServerProcess two;
  @TempDir Path folder;

  @BeforeAll
  static void startServers() {
    one = ServerProcess.redis();
    two = ServerProcess.redis();
  }

  @AfterAll
  static void stopServers() {
    one.close();
    two.close();
  }

  @BeforeEach
  void emptyServers() {
    for (ServerProcess server : List.of(one, two)) {
      call(
          server,
          "REPLICAOF NO ONE",
          "CONFIG SET maxmemory 0 maxmemory-policy noeviction",
          "FLUSHALL",
          "FUNCTION FLUSH");
    }
  }

  private static void write(Object place, Consumer<Cinnabar> writes) {
    try (Cinnabar store = open(place)) {
      writes.accept(store);
    }
  }

  private static Path save(ServerProcess server) {
    return Path.of(call(server, "SAVE", "CONFIG GET dir").get(1).text(), "dump.rdb");
  }

  @Test
  void everyTypeGoesFromServerToDirectoryToServerAndFromAFile() throws IOException {
    write(one, EveryType::write);
    Map<String, String> expected = EveryType.describe(one);
    Path data = folder.resolve("data");

    assertThat(migrate(one, data)).startsWith("Migrated 18 keys to file:").contains("verified");
    assertThat(EveryType.describe(data)).isEqualTo(expected);

    Map<Path, String> before = files(data);
    migrate(data, two);
    assertThat(EveryType.describe(two)).isEqualTo(expected);
    assertThat(files(data)).isEqualTo(before);

    call(two, "FLUSHALL");
    migrate(save(one).toString(), two);
    assertThat(EveryType.describe(two)).isEqualTo(expected);
    assertThat(migrate(one, two)).contains("There already, and equal: 18 keys.");
  }

  /** Where a piece ends depends on its table's seed, so it differs from one reading to the next. */
  @Test
  void setOfManyPiecesComesWholeFromAFile() throws IOException {
    String fill = "for i = 1, 50000 do redis.call('SADD', KEYS[1], 'm' .. i) end";
    write(one, store -> store.call("EVAL", fill, 1, "set"));
    migrate(save(one), two);
    assertThat(call(two, "SCARD set").asLong()).isEqualTo(50_000);
  }

  /** The files were written by those servers, in versions that Redis 7.0 does not take. */
  @ParameterizedTest
  @ValueSource(strings = {"redis-6.2", "valkey-8.0"})
  void filesOfOtherVersionsGiveWhatAnEngineLoads(String server) throws IOException {
    Path file = Path.of("../engine/src/test/resources/dev/cinnabar/engine/rdb", server + ".rdb");
    Files.copy(file, folder.resolve("dump.rdb"));
    migrate(file, one);
    assertThat(EveryType.describe(one)).isNotEmpty().isEqualTo(EveryType.describe(folder));
  }

  @Test
  void fieldTtlsAreKeptOrTheirKeysAreNamed() throws IOException {
    Path from = folder.resolve("from");
    write(
        from,
        store -> {
          store.call("SET", "plain", "x");
          store.call("HSET", "small", "a", 1, "b", 2);
          store.call("HSET", "large", "a", 1, "b", "x".repeat(Content.LARGE_BYTES));
          store.call("HPEXPIREAT", "small", EveryType.DEADLINE, "FIELDS", 1, "a");
          store.call("HPEXPIREAT", "large", EveryType.DEADLINE, "FIELDS", 1, "a");
        });
    Consumer<Cinnabar> check =
        store -> {
          for (String key : List.of("small", "large")) {
            assertThat(store.call("HPEXPIRETIME", key, "FIELDS", 2, "a", "b").asStrings())
                .containsExactly("" + EveryType.DEADLINE, "-1");
          }
        };
    migrate(from, folder.resolve("to"));
    write(folder.resolve("to"), check);

    if (call(one, "COMMAND INFO hpexpireat").get(0).isNil()) {
      assertThatThrownBy(() -> migrate(from, one))
          .hasMessageContainingAll("2 keys with TTLs on hash fields", "'small'", "'large'");
      assertThat(call(one, "KEYS *").texts()).containsExactly("plain");
    } else {
      migrate(from, one);
      write(one, check);
    }
  }

  @Test
  void keysThatExpireOnTheWayAreNoFault() throws IOException {
    call(one, "SET stays x", "SET goes x PX 1000", "SETRANGE large 300000 x", "PEXPIRE large 1000");
    Runnable expiry = () -> await().until(() -> call(one, "EXISTS goes large").asLong() == 0);
    assertThat(migrateWatched(before("Verifying", expiry), one, two)).startsWith("Migrated 1 key ");
  }

  @Test
  void fieldsThatExpireBetweenTwoReadingsAreLeftOutOfBoth() {
    Content early = parts -> parts.field(Bytes.of("a"), Bytes.of("1"), 5000);
    for (long end : new long[] {4999, 5000}) {
      Deque<Long> times = new ArrayDeque<>(List.of(1000L, end));
      assertThat(Fingerprint.match(early, Content.NONE, times::remove)).isEqualTo(end == 5000);
    }
  }

  @Test
  void databasesKeepTheirNumbersUnlessOneIsChosen() throws IOException {
    call(one, "SET a 0", "SELECT 3", "SET a 3", "SET b 3");
    migrate(save(one), folder);
    migrate(folder, two);
    assertThat(call(two, "GET a").text()).isEqualTo("0");
    assertThat(call(two, "SELECT 3", "MGET a b").texts()).containsExactly("3", "3");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> migrate(one, argument(two) + "/5"))
        .withMessageContaining("1 key in database 0, 2 keys in database 3. Choose one");
    assertThat(migrate("--database", 3, folder, argument(two) + "/5"))
        .contains("Left out, as not chosen: 1 key in database 0.");
    migrate(argument(two) + "/5", argument(two) + "/6");
    assertThat(call(two, "SELECT 6", "MGET a b").texts()).containsExactly("3", "3");
  }

  @Test
  void librariesAreCopiedAndNotOverwrittenUnasked() throws IOException {
    write(one, store -> store.call("FUNCTION", "LOAD", LIBRARY));
    write(two, store -> store.call("FUNCTION", "LOAD", LIBRARY.replace("'hi'", "'ho'")));
    assertThat(migrate(save(one), folder)).contains("0 keys and 1 function library");

    assertThatThrownBy(() -> migrate(folder, two))
        .hasMessageContainingAll("greetings", "--replace");
    assertThat(call(two, "FCALL hello 0").text()).isEqualTo("ho");
    migrate("--replace", folder, two);
    assertThat(call(two, "FCALL hello 0").text()).isEqualTo("hi");
  }

  @Test
  void conflictWritesNothingUnlessToldToReplace() throws IOException {
    call(one, "MSET new 1 value 1 ttl 1 type 1", "SETRANGE large 300000 x");
    call(two, "MSET own 2 value 2", "SET ttl 1 EX 999", "RPUSH type 1", "SETRANGE large 300000 y");
    Map<String, String> before = EveryType.describe(two);

    assertThatThrownBy(() -> migrate(one, two))
        .hasMessageContainingAll("4 keys with another", "'value'", "'ttl'", "'type'", "'large'");
    assertThat(EveryType.describe(two)).isEqualTo(before);

    assertThat(migrate("--replace", one, two)).contains("Only in the target, and kept: 1 key.");
    assertThat(call(two, "DEL own").asLong()).isOne();
    assertThat(EveryType.describe(two)).isEqualTo(EveryType.describe(one));
  }

  @ParameterizedTest
  @CsvSource({"DEL b, missing ('b')", "SET a 2, another value", "RPUSH list x, another value"})
  void verificationFindsADamagedCopy(String damage, String finding) {
    call(one, "MSET a 1 b 1", "RPUSH list " + "x".repeat(Content.LARGE_BYTES));
    assertThatThrownBy(() -> migrateWatched(before("Verifying", () -> call(two, damage)), one, two))
        .hasMessageContainingAll("The copy is not right", finding);
  }

  @Test
  void keyThatAppearsInTheTargetMeanwhileIsNotOverwritten() {
    call(one, "SET a 1");
    assertThatThrownBy(
            () -> migrateWatched(before("Copying", () -> call(two, "SET a 2")), one, two))
        .hasMessageContaining("The copy is not right");
    assertThat(call(two, "GET a").text()).isEqualTo("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DEL a", "EVAL return(redis.call('del','a')) 0", "CONFIG RESETSTAT"})
  void sourceThatChangesIsNoSuccess(String change) {
    call(one, "MSET a 1 b 1");
    Runnable changeAndSave = () -> call(one, change, "SAVE");
    assertThatThrownBy(() -> migrateWatched(before("Verifying", changeAndSave), one, two))
        .hasMessageStartingWith("The source changed");
  }

  /** The new primary never answers, so all keys stay and are found equal. */
  @ParameterizedTest
  @CsvSource({"true, The source changed", "false, The target restarted or failed over"})
  void primaryThatIsDemotedIsNoSuccess(boolean source, String message) throws IOException {
    call(one, "SET a 1");
    try (ServerSocket heir = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Runnable demote =
          () -> call(source ? one : two, "REPLICAOF 127.0.0.1 " + heir.getLocalPort());
      assertThatThrownBy(() -> migrateWatched(before("Verifying", demote), one, two))
          .hasMessageStartingWith(message);
    }
  }

  @Test
  void cinnabarServerThatChangesIsNoSuccess() {
    try (Engine engine = Engine.inMemory();
        Server server = Server.start(engine, 0);
        Cinnabar store = Cinnabar.builder(engine).open()) {
      store.call("SET", "a", 1);
      Runnable change = () -> store.call("EVAL", "return redis.call('del', 'a')", 0);
      String uri = "redis://127.0.0.1:" + server.port();
      assertThatThrownBy(() -> migrateWatched(before("Verifying", change), uri, two))
          .hasMessageContaining("it ran the write commands {del=1}");
    }
  }

  @Test
  void fileThatChangesIsNoSuccess() {
    call(one, "MSET a 1 b 1");
    Path file = save(one);
    Runnable change = () -> call(one, "DEL a", "SAVE");
    for (Path source : List.of(file, file.getParent())) {
      assertThatThrownBy(() -> migrateWatched(before("Verifying", change), source, two))
          .hasMessageStartingWith("The source changed");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ABSTTL", "RPUSH", "PEXPIREAT", "RENAMENX"})
  void runsAgainAfterACut(String command) throws IOException {
    call(one, "MSET a 1 b 2", "RPUSH list a " + "x".repeat(Content.LARGE_BYTES) + " b c");
    call(one, "EXPIRE list 9999");
    try (CuttingProxy proxy = CuttingProxy.to(two.port())) {
      proxy.dropNextReplyTo(command);
      assertThatThrownBy(() -> migrate(one, "redis://127.0.0.1:" + proxy.port()))
          .hasMessageContaining("may or may not");
    }
    migrate(one, two);
    assertThat(EveryType.describe(two)).isEqualTo(EveryType.describe(one));
  }

  @ParameterizedTest
  @CsvSource({"noeviction, OOM", "allkeys-random, maxmemory"})
  void fullTargetIsNoSuccess(String policy, String message) {
    write(
        one, store -> IntStream.range(0, 50).forEach(i -> store.call("SETRANGE", i, 99_999, "x")));
    call(two, "CONFIG SET maxmemory 4mb maxmemory-policy " + policy);
    assertThatThrownBy(() -> migrate(one, two)).hasMessageContaining(message);
  }

  @Test
  void damagedFileWritesNothing() throws IOException {
    call(one, "MSET a 1 b 2");
    byte[] bytes = Files.readAllBytes(save(one));
    bytes[bytes.length - 1] ^= 1;
    Path file = Files.write(folder.resolve("damaged.rdb"), bytes);
    assertThatThrownBy(() -> migrate(file, two)).hasMessageContaining("the checksum is wrong");
    assertThat(call(two, "DBSIZE").asLong()).isZero();
  }

  /** The second value ends as an RDB does. */
  @ParameterizedTest
  @ValueSource(strings = {"1234567", "\377234567"})
  void logThatStartsWithASnapshotIsNotTakenForOne(String value) throws IOException {
    call(one, "SET a 1");
    Path log = Files.copy(save(one), folder.resolve("appendonly.aof"));
    Files.write(log, SocketWire.frame("SET", "b", value.getBytes(ISO_8859_1)), APPEND);
    assertThatThrownBy(() -> migrate(log, two)).hasMessageContaining("name its data directory");
    assertThat(call(two, "DBSIZE").asLong()).isZero();
    assertThat(migrate(folder, two)).startsWith("Migrated 2 keys");
  }

  @Test
  void logWhoseFirstRecordIsAnAnnotationIsNotTakenForASnapshot() throws IOException {
    Path log = Files.copy(save(one), folder.resolve("appendonly.aof"));
    Files.writeString(log, "#TS:1700000000\r\n", APPEND);
    Files.write(log, SocketWire.frame("SET", "b", "1"), APPEND);
    assertThatThrownBy(() -> migrate(log, two)).hasMessageContaining("name its data directory");
  }

  /** The checksum ends with CRLF, as a command does. Redis, too, ignores padding after it. */
  @ParameterizedTest
  @ValueSource(strings = {"", "\0\0\0\0"})
  void snapshotIsNotTakenForALogByItsLastBytes(String padding) throws IOException {
    String rdb = "REDIS0009\0\1a\006172627\377" + "\057\320\023\275\162\102\r\n";
    migrate(Files.writeString(folder.resolve("dump.rdb"), rdb + padding, ISO_8859_1), two);
    assertThat(call(two, "GET a").text()).isEqualTo("172627");
  }

  @Test
  void staleSnapshotWithALaterTimeDoesNotHideTheLog() throws IOException {
    write(folder, store -> store.pipeline().add("SET", "a", "old").add("SAVE").run());
    write(folder, store -> store.call("SET", "a", "new"));
    Files.setLastModifiedTime(folder.resolve("dump.rdb"), FileTime.fromMillis(EveryType.DEADLINE));
    migrate(folder, two);
    assertThat(call(two, "GET a").text()).isEqualTo("new");
  }

  @Test
  void mistakenSourcesAreRefusedBeforeATargetIsMade() throws IOException {
    Path data = folder.resolve("data");
    Path target = folder.resolve("target");
    assertThatThrownBy(() -> migrate(data, target)).hasMessageContaining("no file or directory");
    Files.createDirectory(data);
    assertThatThrownBy(() -> migrate(data, target)).hasMessageContaining("no data directory");
    write(
        data,
        inUse -> assertThatThrownBy(() -> migrate(data, target)).hasMessageContaining("in use"));
    assertThat(target).doesNotExist();

    Path link = Files.createSymbolicLink(folder.resolve("link"), data);
    for (Path same : List.of(data, link, link.resolve("inner"))) {
      assertThatThrownBy(() -> migrate(data, same)).hasMessageContaining("source is the target");
    }
    assertThatThrownBy(() -> migrate(one, "redis://localhost:" + one.port() + "/0"))
        .hasMessageContaining("source is the target");
    assertThatThrownBy(() -> migrate(one, "mem:")).hasMessageContaining("TO must be file:PATH");
  }

  @Test
  void noPasswordIsShown() throws IOException {
    String address = "127.0.0.1:" + two.port();
    call(two, "ACL SETUSER mover on >se/1cr@t ~* +@all");
    assertThat(migrate(one, "redis://mover:se/1cr@t@" + address))
        .contains("redis://***@" + address);
    for (String wrong :
        List.of(
            "redis://mover:secret@" + address,
            "redis://mover:secretpass=@" + address,
            "redis://mover:secret",
            "redis:/:secret@" + address,
            ":secret@" + address)) {
      for (Object[] args : new Object[][] {{wrong, one}, {one, wrong}, {one, two, wrong}}) {
        assertThatThrownBy(() -> migrate(args)).hasMessageNotContaining("secret");
      }
    }
  }
}
