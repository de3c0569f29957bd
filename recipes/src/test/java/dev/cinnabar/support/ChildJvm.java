package dev.cinnabar.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Another JVM on the tests' class path, which a test may kill at any moment. */
public final class ChildJvm implements AutoCloseable {
  private final Process process;
  private final PrintStream input;

  private ChildJvm(Process process) {
    this.process = process;
    input = new PrintStream(process.getOutputStream(), true, UTF_8);
  }

  /** Runs a class's {@code main}, which should end with {@link #stayUntilTheTestEnds}. */
  public static ChildJvm start(Class<?> main, Object... args) {
    return launch(Redirect.DISCARD, main, args);
  }

  /** Runs a {@code main} that answers each line of its input with a line of its output. */
  public static ChildJvm startAnswering(Class<?> main, Object... args) {
    return launch(Redirect.PIPE, main, args);
  }

  private static ChildJvm launch(Redirect output, Class<?> main, Object[] args) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-Xmx96m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xlog:disable"));
    command.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=error");
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    Stream.of(args).map(String::valueOf).forEach(command::add);
    try {
      return new ChildJvm(
          new ProcessBuilder(command)
              .redirectOutput(output)
              .redirectError(Redirect.INHERIT)
              .start());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For the child: returns when the test's JVM is gone, so that no child outlives a crash. */
  public static void stayUntilTheTestEnds() throws IOException {
    System.in.transferTo(OutputStream.nullOutputStream());
  }

  public Process process() {
    return process;
  }

  public void send(String line) {
    input.println(line);
  }

  /** Waits for its next line of output. */
  public String receive() throws IOException {
    return process.inputReader(UTF_8).readLine();
  }

  /** Lets {@link #stayUntilTheTestEnds} return, and waits for the exit status. */
  public int finish() throws InterruptedException {
    input.close();
    return process.waitFor();
  }

  /** Kills it as {@code kill -9} does. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
