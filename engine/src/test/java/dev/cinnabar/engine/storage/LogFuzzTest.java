package dev.cinnabar.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.support.Grammar;
import dev.cinnabar.engine.support.Soundness;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.workload.Workload;
import dev.cinnabar.testing.FuzzTarget;
import dev.cinnabar.testing.Fuzzer;
import dev.cinnabar.testing.SocketWire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogFuzzTest {
  private static final Path FOLDER = Path.of("/data/appendonlydir");
  private static final String MANIFEST = "file log seq 1 type i\n";

  @ParameterizedTest
  @ValueSource(classes = {Log.class, Replays.class, Manifests.class})
  void survivesFuzzing(Class<? extends FuzzTarget> target) throws Exception {
    Fuzzer.check(target);
  }

  /** A log is refused with a reason, or gives sound data and can be opened again. */
  static final class Log implements FuzzTarget {
    @Override
    public List<byte[]> seeds() throws IOException {
      List<byte[]> logs = new ArrayList<>();
      Grammar commands = new Grammar(1, Workload.rules("ebb"));
      for (int i = 0; i < 60; i++) {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        log.writeBytes(Bytes.of("#TS:1700000000\r\n"));
        log.writeBytes(SocketWire.frame(commands.next()));
        log.writeBytes(SocketWire.frame("MULTI"));
        log.writeBytes(SocketWire.frame(commands.next("queued")));
        log.writeBytes(SocketWire.frame("EXEC"));
        logs.add(log.toByteArray());
      }
      for (int part : List.of(2, 3)) {
        String name = "/data-0.1/appendonlydir/appendonly.aof." + part + ".incr.aof";
        try (InputStream in = LogFuzzTest.class.getResourceAsStream(name)) {
          logs.add(in.readAllBytes());
        }
      }
      logs.add(Bytes.of("REDIS0009\0\1k\1v\377\0\0\0\0\0\0\0\0*2\r\n$3\r\nDEL\r\n$1\r\nk\r\n"));
      return logs;
    }

    @Override
    public boolean accepts(byte[] input) throws IOException {
      Disk disk = new SimulatedDisk(1);
      disk.createDirectories(FOLDER);
      write(disk, "appendonly.aof.manifest", Bytes.of(MANIFEST));
      write(disk, "log", input);
      String keys;
      try (StoredEngine engine = StoredEngine.on(disk)) {
        Soundness.check(engine.core);
        keys = engine.run("DBSIZE");
      } catch (StorageException refusal) {
        Soundness.checkAnswer(refusal);
        assertThat(refusal).hasMessageContaining("No file was changed");
        assertThat(disk.read(FOLDER.resolve("log")).readAllBytes()).isEqualTo(input);
        return false;
      }
      try (StoredEngine again = StoredEngine.on(disk)) {
        assertThat(again.run("DBSIZE")).isEqualTo(keys);
      }
      return true;
    }

    private static void write(Disk disk, String name, byte[] content) throws IOException {
      try (Disk.Sink file = disk.create(FOLDER.resolve(name))) {
        file.write(ByteBuffer.wrap(content));
      }
    }
  }

  /** The same logs without a start for each, which lets a fuzzer try many more. */
  static final class Replays implements FuzzTarget {
    private final TestEngine engine = new TestEngine(b -> b.budget(new HeapBudget(16 << 20)));
    private final Core core = engine.engine().core();

    @Override
    public List<byte[]> seeds() throws IOException {
      return new Log().seeds();
    }

    @Override
    public boolean accepts(byte[] input) throws Exception {
      engine.run("FLUSHALL");
      FutureTask<Boolean> replay = new FutureTask<>(() -> replaysWhole(input));
      core.lock().run(replay);
      Soundness.check(core);
      return replay.get();
    }

    private boolean replaysWhole(byte[] log) throws IOException {
      core.keyspace().setLoading(true);
      try {
        LogReader reader = new LogReader(new ByteArrayInputStream(log), 0, log.length);
        return new Replay(core, FOLDER).run(reader) == null;
      } catch (StorageException | Replay.OverBudget refusal) {
        Soundness.checkAnswer(refusal);
        return false;
      } finally {
        core.keyspace().setLoading(false);
      }
    }

    @Override
    public void close() {
      engine.close();
    }
  }

  /** A manifest names only files beside it, and says the same when it has been written again. */
  static final class Manifests implements FuzzTarget {
    @Override
    public List<byte[]> seeds() {
      return Stream.of(
              MANIFEST,
              "file a seq 1 type b\nfile a seq 1 type i\n",
              "file a.rdb seq 1 type b\nfile old seq 1 type h\r\nseq 2 type i file \"b \\x41\"\n",
              "# A snapshot is newer than this log of size 12\nfile 'a\\'b' seq 3 type i")
          .map(Bytes::of)
          .toList();
    }

    @Override
    public boolean accepts(byte[] input) {
      Manifest manifest;
      try {
        manifest = Manifest.parse(FOLDER, input);
      } catch (StorageException refusal) {
        return false;
      }
      assertThat(manifest.parts())
          .map(Manifest.Part::name)
          .doesNotHaveDuplicates()
          .noneMatch(name -> name.contains("/"));
      assertThat(Manifest.parse(FOLDER, manifest.encode())).isEqualTo(manifest);
      return true;
    }
  }
}
