package dev.cinnabar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.SocketWire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** For tests that run the executable in a process of its own. */
abstract class ExecutableTestBase {
  @TempDir Path folder;
  Process process;
  int port;

  @AfterEach
  void endProcess() {
    process.destroyForcibly().onExit().join();
  }

  void launch(String input, List<String> arguments) throws IOException {
    List<String> command =
        ChildJvm.command(
            "-Xmx128m -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED", Main.class);
    command.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectInput(Files.writeString(folder.resolve("in"), input, UTF_8).toFile())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile());
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    process = builder.start();
  }

  int run(String input, String line) throws IOException {
    launch(input, List.of(line.split(" ")));
    return exitCode();
  }

  int exitCode() {
    return process.onExit().join().exitValue();
  }

  SocketWire serve(String log, String... arguments) throws IOException {
    return serve(ServerProcess.freePort(), log, arguments);
  }

  SocketWire serve(int onPort, String log, String... arguments) throws IOException {
    port = onPort;
    List<String> all = new ArrayList<>(List.of("serve"));
    all.addAll(List.of(arguments));
    all.addAll(List.of("--port", "" + port));
    launch("", all);
    awaitLine(log, "ready");
    assertThat(read("err")).isEmpty();
    return SocketWire.connect(port);
  }

  /** Waits until a file holds some text, or the process has ended. */
  void awaitLine(String log, String text) {
    await()
        .atMost(Duration.ofMinutes(2))
        .ignoreExceptions()
        .until(() -> !process.isAlive() || read(log).contains(text));
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }
}
