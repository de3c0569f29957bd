package dev.cinnabar.engine.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users in an ACL file, and as directives of {@code redis.conf}. */
class StoredUsersTest {
  private static final Object[] INTRICATE =
      Wire.words(
          "ACL SETUSER a\"n'n on >p %R~* ~\\\u00e9\u0001 %W~* &c +@read -get +get|k) (~a +set|x) (&*)");

  @TempDir Path folder;

  private Path file() {
    return folder.resolve("users.acl");
  }

  private TestEngine startWith(String text) throws IOException {
    Files.writeString(file(), text);
    return start();
  }

  private TestEngine start() {
    return new TestEngine(builder -> builder.set("aclfile", file().toString()));
  }

  @Test
  void savedUsersComeBackInCinnabarAndInRedis() throws IOException {
    Resp users;
    try (TestEngine engine = startWith("")) {
      assertThat(engine.call(INTRICATE)).hasToString("+OK");
      assertThat(engine.run("ACL SAVE")).isEqualTo("+OK");
      users = engine.call("ACL", "LIST");
    }
    assertThat(Files.getPosixFilePermissions(file()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(folder.toFile().list()).containsExactly("users.acl");
    try (TestEngine engine = start();
        ServerProcess redis = ServerProcess.redis("--aclfile", file().toString());
        Wire wire = redis.connect()) {
      assertThat(engine.call("ACL", "LIST")).isEqualTo(users);
      assertThat(wire.run("AUTH a\"n'n p")).isEqualTo("+OK");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"+get|x +@all", "~a\nuser", "(+get|x) +get|y)", "(~a))", "%", "%R"})
  void ruleThatWouldReadBackDifferentlyIsRefused(String rule) {
    try (TestEngine engine = new TestEngine()) {
      assertThat(engine.call("ACL", "SETUSER", "ann", rule).text()).endsWith("Syntax error");
      assertThat(engine.call("ACL", "SETUSER", "", "on").text()).contains("can't be empty");
    }
  }

  @Test
  void fileFromAnyEditorReadsLikeACleanOne() throws IOException {
    try (TestEngine engine =
        startWith("\uFEFFuser ann on >p +ping\r\n \r\n\tUSER  bob\tON >\u00e9\r\n")) {
      assertThat(engine.run("AUTH ann p")).isEqualTo("+OK");
      assertThat(engine.call("AUTH", "bob", "\u00e9".getBytes(UTF_8))).hasToString("+OK");
    }
  }

  @Test
  void faultyFileChangesNothingAndNamesItsLinesButNoPassword() throws IOException {
    try (TestEngine engine = startWith("user ann on >p")) {
      Files.writeString(
          file(), "user bob\nuser a +what\nuser b hunter2\nhunter2\nuser c <hunter2\nuser bob");
      assertThat(engine.run("ACL LOAD"))
          .contains(
              ":2: Error in applying operation '+what'", ":3: Syntax", ":4:", ":5:", ":6: Dup")
          .doesNotContain("hunter2");
      assertThat(engine.call("ACL", "USERS").texts()).containsExactly("ann", "default");
    }
    assertThatThrownBy(this::start).hasMessageContaining("users.acl:2");
    Files.delete(file());
    assertThatThrownBy(this::start).hasMessageContaining("users.acl");
  }

  @Test
  void loadKeepsOnlyTheClientsWhoseUsersRemain() throws IOException {
    try (TestEngine engine = startWith("user ann on nopass +@all\nuser bob on nopass +@all")) {
      Wire ann = engine.connect();
      Wire bob = engine.connect();
      ann.run("AUTH ann p");
      bob.run("AUTH bob p");
      Files.writeString(file(), "user ann on nopass +echo");
      assertThat(engine.run("ACL LOAD")).isEqualTo("+OK");
      assertThat(ann.run("PING")).startsWith("-NOPERM");
      assertThatThrownBy(bob::read).isInstanceOf(UncheckedIOException.class);
    }
  }

  @Test
  void failedSaveIsReportedAndLeavesNoDraft() throws IOException {
    try (TestEngine engine = startWith("")) {
      Files.delete(file());
      Files.createDirectories(file().resolve("inside"));
      assertThat(engine.run("ACL SAVE")).startsWith("-ERR There was an error trying to save");
      assertThat(folder.toFile().list()).containsExactly("users.acl");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"user ann on", "user default on nopass +@all"})
  void fileDoesNotUndoRequirepass(String text) throws IOException {
    Files.writeString(file(), text);
    try (TestEngine engine =
        new TestEngine(b -> b.set("aclfile", file().toString()).set("requirepass", "secret"))) {
      assertThat(engine.run("PING")).startsWith("-NOAUTH");
      engine.run("AUTH secret");
      assertThat(engine.run("ACL LOAD")).isEqualTo("+OK");
      assertThat(engine.connect().run("PING")).startsWith("-NOAUTH");
      assertThat(engine.engine().core().service(Users.class).directives()).isEmpty();
    }
  }

  @Test
  void logIsReplayedWhateverTheUsersMayDoAndHoldsNoPassword() throws IOException {
    Files.writeString(file(), "user default off\nuser ann on >hunter2 +@all ~*");
    UnaryOperator<Engine.Builder> stored =
        builder -> builder.set("dir", folder.toString()).set("aclfile", "users.acl");
    try (TestEngine engine = new TestEngine(stored)) {
      for (String line : List.of("AUTH ann hunter2", "SET k v", "ACL SETUSER ann >hunter2")) {
        assertThat(engine.run(line)).isEqualTo("+OK");
      }
      engine.run("ACL SAVE");
    }
    StringBuilder contents = new StringBuilder();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        contents.append(Files.readString(path, ISO_8859_1));
      }
    }
    assertThat(contents).contains("SET").doesNotContain("hunter2");
    try (TestEngine engine = new TestEngine(stored)) {
      assertThat(engine.run("GET k")).startsWith("-NOAUTH");
      engine.run("AUTH ann hunter2");
      assertThat(engine.run("GET k")).isEqualTo("\"v\"");
    }
  }

  private static Core unstartedCore() {
    Core core = new Core(new ManualClock(Instant.EPOCH), new Random(1), HeapBudget.SHARED);
    for (String name : List.of("get", "set")) {
      core.commands().family("string", "").add(name, -2, "", call -> call.reply().ok());
    }
    return core;
  }

  @Test
  void directivesRebuildTheUsers() {
    Core core = unstartedCore();
    Users rebuilt = new Users(core);
    try (TestEngine engine = new TestEngine()) {
      Users users = engine.engine().core().service(Users.class);
      engine.run("CONFIG SET requirepass secret");
      assertThat(users.directives()).isEmpty();
      engine.call(INTRICATE);
      engine.run("ACL SETUSER default -set");
      users.directives().forEach(rebuilt::define);
      core.start();
      assertThat(rebuilt.describe()).hasSize(2).isEqualTo(users.describe());
    } finally {
      core.close();
    }
  }

  @Test
  void badDirectiveIsRefusedWithoutItsPassword() {
    Core core = unstartedCore();
    Users users = new Users(core);
    users.define(List.of("ann", "on"));
    assertThatThrownBy(() -> users.define(List.of("ann"))).hasMessageContaining("twice");
    assertThatThrownBy(() -> users.define(List.of("bob", "hunter2")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("Bad user 'bob': Syntax error")
        .hasRootCauseMessage("Syntax error");
    core.config().apply("aclfile", file().toString());
    assertThatThrownBy(core::start).hasMessageContaining("Keep one of the two");
    core.close();
  }
}
