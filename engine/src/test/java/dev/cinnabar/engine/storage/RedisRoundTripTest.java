package dev.cinnabar.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One directory passes back and forth between the engine and a real Redis. */
class RedisRoundTripTest {
  private static final int SMALL = 5;
  private static final int LARGE = 600;

  @TempDir private Path directory;
  private Map<String, String> data;
  private int turn;

  @ParameterizedTest
  @ValueSource(strings = {"yes", "no"})
  void eachGoesOnWithTheOthersLog(String rdbPreamble) {
    String[] flags = {"--aof-use-rdb-preamble", rdbPreamble, "--aof-timestamp-enabled", "yes"};
    inEngine(this::write);
    inRedis(this::write, flags);
    inEngine(this::write, "aof-timestamp-enabled", "yes");
    inRedis(this::rewriteAndWrite, flags);
    inEngine(this::rewriteAndWrite);
    inRedis(this::write, flags);
    inEngine(wire -> {});
  }

  @Test
  void eachLoadsTheOthersSnapshot() {
    inEngine(this::write, "appendonly", "no");
    inRedis(wire -> assertThat(write(wire).run("SAVE")).isEqualTo("+OK"), "--appendonly", "no");
    inEngine(this::write);
    inRedis(wire -> {});
  }

  @ParameterizedTest
  @ValueSource(strings = {"yes", "no"})
  void logOfOneFileIsTakenOver(String rdbPreamble) throws IOException {
    inRedis(wire -> rewriteAndWrite(write(wire)), "--aof-use-rdb-preamble", rdbPreamble);
    Path parts = directory.resolve("appendonlydir");
    Path manifest = parts.resolve("appendonly.aof.manifest");
    try (OutputStream single = Files.newOutputStream(directory.resolve("appendonly.aof"))) {
      for (Manifest.Part part : Manifest.parse(manifest, Files.readAllBytes(manifest)).parts()) {
        Files.copy(parts.resolve(part.name()), single);
      }
    }
    ServerProcess.deleteTree(parts);
    inEngine(this::write);
    inEngine(wire -> {});
  }

  /** The fixture is what {@link #writeFixture} gave in version 0.1. Never write it anew. */
  @Test
  void directoryOfTheFirstVersionLoads() throws IOException {
    try (Engine engine = Engine.inMemory();
        Wire wire = new EngineWire(engine)) {
      writeFixture(wire, () -> {});
      data = EveryType.read(wire);
    }
    Path parts = Files.createDirectory(directory.resolve("appendonlydir"));
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/data-0.1/appendonlydir"))) {
      for (Path file : files.toList()) {
        Files.copy(file, parts.resolve(file.getFileName()));
      }
    }
    inEngine(wire -> {});
  }

  static void writeFixture(Wire wire, Runnable betweenFiles) {
    EveryType.write(wire, "base:small:", SMALL);
    EveryType.write(wire, "base:large:", LARGE);
    betweenFiles.run();
    EveryType.write(wire, "first:", SMALL);
    betweenFiles.run();
    EveryType.write(wire, "second:", SMALL);
  }

  private Wire write(Wire wire) {
    for (int size : new int[] {SMALL, LARGE}) {
      String prefix = turn++ + ":";
      EveryType.write(wire, prefix, size);
      EveryType.writeByChance(wire, prefix);
    }
    return wire;
  }

  private void rewriteAndWrite(Wire wire) {
    assertThat(wire.run("BGREWRITEAOF")).endsWith("started");
    await().until(() -> wire.run("INFO persistence").contains("aof_rewrite_in_progress:0"));
    assertThat(wire.run("INFO persistence")).contains("aof_last_bgrewrite_status:ok");
    write(wire);
  }

  private void inEngine(Consumer<Wire> work, String... settings) {
    Engine.Builder builder = Engine.builder().directory(directory);
    for (int i = 0; i < settings.length; i += 2) {
      builder.set(settings[i], settings[i + 1]);
    }
    try (Engine engine = builder.start();
        Wire wire = new EngineWire(engine)) {
      takeTurn(wire, work);
    }
  }

  private void inRedis(Consumer<Wire> work, String... more) {
    Stream<String> flags = Stream.of("--dir", directory.toString(), "--appendonly", "yes");
    try (ServerProcess redis =
            ServerProcess.redis(Stream.concat(flags, Stream.of(more)).toArray(String[]::new));
        Wire wire = redis.connect()) {
      takeTurn(wire, work);
      wire.send("SHUTDOWN");
      redis.process().onExit().join();
    }
  }

  private void takeTurn(Wire wire, Consumer<Wire> work) {
    if (data != null) {
      Map<String, String> loaded = EveryType.read(wire);
      assertThat(loaded.keySet()).isEqualTo(data.keySet());
      data.forEach((key, value) -> assertThat(loaded.get(key)).as(key).isEqualTo(value));
    }
    work.accept(wire);
    data = EveryType.read(wire);
  }
}
