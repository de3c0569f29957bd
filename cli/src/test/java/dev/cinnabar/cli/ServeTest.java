package dev.cinnabar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.testing.SocketWire;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ServeTest extends ExecutableTestBase {
  @Test
  void dataOutlivesASignalAndShutdown() throws IOException {
    try (SocketWire wire = serve("out")) {
      assertThat(read("out"))
          .containsPattern("^\\S+Z INFO Cinnabar \\S+ is ready on 127.0.0.1:" + port + "\\..*\n")
          .contains(folder.toRealPath().resolve("cinnabar-data") + ", synced before each reply");
      wire.run("SET k v");
      process.destroy();
      assertThat(exitCode()).isZero();
    }
    try (SocketWire wire = serve("out")) {
      assertThat(wire.call("GET", "k").text()).isEqualTo("v");
      wire.send("SHUTDOWN");
      assertThat(exitCode()).isZero();
      assertThat(read("out")).endsWith("Stopped\n");
    }
  }

  @Test
  void memoryOnlyLeavesNoFileAndTheLogLevelCanChange() throws IOException {
    try (SocketWire wire = serve("out", "--save", "", "--appendonly", "no")) {
      wire.call("EVAL", "redis.log(redis.LOG_VERBOSE, 'first')", 0);
      wire.run("CONFIG SET loglevel verbose");
      wire.call("EVAL", "redis.log(redis.LOG_VERBOSE, 'second')", 0);
      assertThat(read("out")).contains("in memory only", "second").doesNotContain("first");
      assertThat(folder.resolve("cinnabar-data")).doesNotExist();
    }
  }

  @Test
  void stockFileLoadsAndItsProcessSettingsWork() throws IOException {
    try (InputStream stock = ServeTest.class.getResourceAsStream("stock.conf")) {
      Files.copy(stock, folder.resolve("redis.conf"));
    }
    serve("server.log", "redis.conf").close();
    assertThat(read("server.log")).contains("WARN Cinnabar stays in the foreground", "snapshots");
    assertThat(read("server.pid")).isEqualTo(process.pid() + "\n");
    Files.delete(folder.resolve("server.log"));
    process.destroy();
    assertThat(exitCode()).isZero();
    assertThat(read("server.log")).endsWith("Stopped\n");
    assertThat(read("out")).isEmpty();
    assertThat(folder.resolve("server.pid")).doesNotExist();
  }

  @Test
  void lastSaveThatFailsGivesAnExitCode() throws IOException {
    try (SocketWire wire = serve("out", "--appendonly", "no", "--dir", "data")) {
      wire.run("SET k v");
      Files.createDirectories(folder.resolve("data/dump.rdb/in-the-way"));
      process.destroy();
      assertThat(exitCode()).isOne();
      assertThat(read("err")).startsWith("cinnabar: ").hasLineCount(1);
    }
  }

  @Test
  void errorAtTheStartIsOnePlainLine() throws IOException {
    assertThat(run("hz 5\nrequirepass top secret\n", "serve -")).isOne();
    assertThat(read("err"))
        .isEqualTo(
            "cinnabar: Standard input, line 2: 'requirepass' takes one value, not 2."
                + " A value with spaces needs quotes\n");
    try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(run("", "serve --port " + busy.getLocalPort())).isOne();
      assertThat(read("err"))
          .startsWith("cinnabar: Cannot listen on 127.0.0.1:" + busy.getLocalPort())
          .hasLineCount(1);
    }
  }

  @Test
  void explainsItself() throws IOException {
    assertThat(run("", "--help")).isZero();
    assertThat(read("out")).contains("serve", "console", "doctor");
    assertThat(run("", "serve --help")).isZero();
    assertThat(read("out")).contains("[--DIRECTIVE VALUE ...]", "--appendonly no");
    assertThat(run("", "--version")).isZero();
    assertThat(read("out")).startsWith("Cinnabar 0.");
  }
}
