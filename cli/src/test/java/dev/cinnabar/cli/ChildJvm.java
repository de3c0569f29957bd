package dev.cinnabar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A JVM on the tests' class path that dies at the first {@code OutOfMemoryError}, caught or not.
 */
public final class ChildJvm {
  private ChildJvm() {}

  static ServerProcess serve(String options) {
    List<String> command = command(options, Main.class, "serve");
    return ServerProcess.start(command, "--save", "", "--appendonly", "no", "--dir", ".");
  }

  /** Runs a program to a good end, and gives the lines that it printed. */
  static List<String> run(String options, Class<?> program)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command(options, program)).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output.lines().toList();
  }

  /** The options are separated by spaces. */
  public static List<String> command(String options, Class<?> program, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:+ExitOnOutOfMemoryError");
    command.addAll(List.of(options.split(" ")));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));
    command.addAll(List.of(arguments));
    return command;
  }
}
