package dev.cinnabar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.SocketWire;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The console beside a server and on its own, and the doctor. */
class ConsoleTest extends ExecutableTestBase {
  private static final String[] IN_MEMORY = {"--save", "", "--appendonly", "no"};

  /** Takes a port, such that the one a thousand below is free. */
  private static ServerSocket takenWithOneFreeBelow() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    while (true) {
      ServerSocket taken = new ServerSocket(0, 1, loopback);
      try (ServerSocket below = new ServerSocket(taken.getLocalPort() - 1000, 1, loopback)) {
        return taken;
      } catch (BindException inUse) {
        taken.close();
      }
    }
  }

  private HttpResponse<String> metrics(String login) throws IOException, InterruptedException {
    awaitLine("out", "console is at");
    String address =
        Pattern.compile("http://\\S+")
            .matcher(read("out"))
            .results()
            .findFirst()
            .orElseThrow()
            .group();
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address + "/metrics"));
    if (!login.isEmpty()) {
      request.header(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }
    return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  @Test
  void serverHasAConsoleAThousandPortsUpUnlessThatIsTaken() throws Exception {
    int consolePort;
    try (ServerSocket taken = takenWithOneFreeBelow();
        SocketWire wire = serve(taken.getLocalPort() - 1000, "out", IN_MEMORY)) {
      consolePort = taken.getLocalPort();
      awaitLine("out", "goes on without it");
      assertThat(wire.run("PING")).contains("PONG");
      endProcess();
    }
    // A directive's value may look like one of the console's flags.
    serve(consolePort - 1000, "out", "--requirepass", "--console-port").close();

    assertThat(metrics("").statusCode()).isEqualTo(401);
    assertThat(metrics("default:--console-port").body()).contains("cinnabar_up{node=\"engine\"} 1");
    assertThat(read("out")).contains("The console is at http://127.0.0.1:" + consolePort);
    process.destroy();
    assertThat(exitCode()).isZero();
  }

  @Test
  void consoleCanBeOffAndItsDefaultPortTooHigh() throws IOException {
    serve("out", "--console-port", "0").close();
    process.destroy();
    assertThat(exitCode()).isZero();
    assertThat(read("out")).doesNotContain("console");

    try (SocketWire wire = serve(freePortFrom(64_536), "out", IN_MEMORY)) {
      awaitLine("out", "too high");
      assertThat(wire.run("PING")).contains("PONG");
    }
  }

  private static int freePortFrom(int first) throws IOException {
    try (ServerSocket socket = new ServerSocket(first, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (BindException inUse) {
      return freePortFrom(first + 1);
    }
  }

  @Test
  void chosenPortThatCannotBeUsedIsAnError() throws IOException {
    assertThat(run("", "serve --console-port 65536")).isOne();
    assertThat(read("err")).contains("--console-port is '65536'");
    try (ServerSocket taken = takenWithOneFreeBelow()) {
      int busy = taken.getLocalPort();
      assertThat(run("", "serve --port " + (busy - 1000) + " --console-port " + busy)).isOne();
      assertThat(read("err")).contains("cannot listen on 127.0.0.1:" + busy).hasLineCount(1);
    }
  }

  @Test
  void passwordInTheUriIsNotLentToVisitors() throws Exception {
    try (ServerProcess redis = ServerProcess.redis("--requirepass", "pw")) {
      launch("", List.of("console", "redis://:pw@127.0.0.1:" + redis.port(), "--port", "0"));

      assertThat(metrics("").statusCode()).isEqualTo(401);
      assertThat(metrics(":pw").body()).contains("cinnabar_build_info{");
      process.destroy();
      assertThat(exitCode()).isZero();
    }
  }

  @Test
  void doctorsExitCodeTellsWhetherAThresholdWasPassed() throws IOException {
    try (ServerProcess redis = ServerProcess.redis();
        SocketWire wire = redis.connect()) {
      wire.call("SET", "page:\u001b[2J", "x".repeat(20_000));
      String doctor = "doctor redis://127.0.0.1:" + redis.port();

      assertThat(run("", doctor + " --max big-keys=0 --max no-ttl-percent=100")).isOne();
      assertThat(read("out")).contains("1 big key", "page:\\x1b[2J", "UNLINK", "page:*");
      assertThat(read("err")).endsWith("cinnabar: big-keys is 1, above 0\n");
      assertThat(run("", doctor + " --json --big-string 20000 --max big-keys=0")).isZero();
      assertThat(new ObjectMapper().readTree(read("out")).get("keysScanned").asInt()).isOne();
      assertThat(run("", doctor + " --max memory-percent=90")).isEqualTo(DoctorCommand.UNKNOWN);
    }
    assertThat(run("", "doctor file:absent")).isEqualTo(2);
    assertThat(read("err")).startsWith("cinnabar: There is no directory").hasLineCount(1);
    assertThat(folder.resolve("absent")).doesNotExist();
  }

  @Test
  void doctorWritesNoFileAndJudgesNoSettingsOfADirectory() throws IOException {
    Path data = Files.createDirectory(folder.resolve("data"));
    assertThat(run("", "doctor file:data")).isEqualTo(2);
    assertThat(read("err")).contains("is no data directory");

    Path dump = data.resolve("dump.rdb");
    try (ServerProcess redis = ServerProcess.redis("--dir", data.toString());
        SocketWire wire = redis.connect()) {
      List.of("SET k v", "SELECT 2", "SET other v", "SAVE").forEach(wire::run);
    }
    byte[] saved = Files.readAllBytes(dump);
    assertThat(run("", "doctor file:data --max risky-settings=0")).isEqualTo(DoctorCommand.UNKNOWN);
    assertThat(read("out")).contains("Examined 1 key", "only a server", "hold keys: 0, 2");
    assertThat(data.toFile().list()).containsExactly("dump.rdb");
    assertThat(dump).hasBinaryContent(saved);
  }

  @ParameterizedTest
  @CsvSource({
    "doctr redis://:secret@127.0.0.1, Unknown command",
    "doctor mem: redis://:secret@127.0.0.1, Too many arguments",
    "console redis://ann:secret, The URI needs HOST",
    "migrate --password=secret a b, Unknown option --password",
    "migrate --database redis://:secret@127.0.0.1 b, Invalid value for option '--database'"
  })
  void mistakenArgumentsShowNoPassword(String line, String message) throws IOException {
    assertThat(run("", line)).isEqualTo(2);
    assertThat(read("err")).startsWith("cinnabar: " + message).doesNotContain("secret");
  }
}
