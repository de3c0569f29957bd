package dev.cinnabar.cli.migrate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Runs the command in this JVM, and looks at stores through plain commands. */
final class Migrations {
  private Migrations() {}

  /** Gives the summary, or throws what the user would be told. */
  static String migrate(Object... args) throws IOException {
    return migrateWatched(line -> {}, args);
  }

  /** The watcher is told each line of progress, and the migration waits for it. */
  static String migrateWatched(Consumer<String> watcher, Object... args) throws IOException {
    StringWriter out = new StringWriter();
    StringWriter err =
        new StringWriter() {
          @Override
          public void write(String line, int offset, int length) {
            watcher.accept(line);
          }
        };
    MigrateCommand command = new MigrateCommand();
    new CommandLine(command)
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .parseArgs(Arrays.stream(args).map(Migrations::argument).toArray(String[]::new));
    assertThat(command.call()).isZero();
    return out.toString();
  }

  /** A watcher that acts when a stage begins. */
  static Consumer<String> before(String stage, Runnable action) {
    AtomicBoolean done = new AtomicBoolean();
    return line -> {
      if (line.startsWith(stage) && !done.getAndSet(true)) {
        action.run();
      }
    };
  }

  /** A server or a path as its URI. */
  static String argument(Object place) {
    if (place instanceof ServerProcess server) {
      return "redis://127.0.0.1:" + server.port();
    }
    return place instanceof Path ? "file:" + place : place.toString();
  }

  static Cinnabar open(Object place) {
    return Cinnabar.open(argument(place));
  }

  /** Runs commands whose arguments have no spaces on one connection, and gives the last reply. */
  static Resp call(ServerProcess server, String... lines) {
    try (Wire wire = server.connect()) {
      List<Resp> replies = Arrays.stream(lines).map(line -> wire.call(Wire.words(line))).toList();
      assertThat(replies).noneMatch(Resp::isError);
      return replies.get(replies.size() - 1);
    }
  }

  /** Each file of a tree with its time and its bytes. */
  static Map<Path, String> files(Path root) throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> tree = Files.walk(root)) {
      for (Path file : tree.toList()) {
        String bytes = Files.isDirectory(file) ? "" : Files.readString(file, ISO_8859_1);
        files.put(file, Files.getLastModifiedTime(file) + bytes);
      }
    }
    return files;
  }

  static void copyTree(Path from, Path to) throws IOException {
    try (Stream<Path> tree = Files.walk(from)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }
}
