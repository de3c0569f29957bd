package dev.cinnabar.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.Grammar;
import dev.cinnabar.engine.support.Soundness;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.workload.Workload;
import dev.cinnabar.testing.FuzzTarget;
import dev.cinnabar.testing.Fuzzer;
import dev.cinnabar.testing.SocketWire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogFuzzTest {
  private static final Path FOLDER = Path.of("/data/appendonlydir");
  private static final String MANIFEST = "file log seq 1 type i\n";

  @ParameterizedTest
  @ValueSource(classes = {Log.class, Manifests.class})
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

  /** A manifest names only files beside it, and says the same when it has been written again. */
  static final class Manifests implements FuzzTarget {
    @Override
    public List<byte[]> seeds() {
      return Stream.of(
              MANIFEST,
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
      assertThat(manifest.parts()).noneMatch(part -> part.name().contains("/"));
      assertThat(Manifest.parse(FOLDER, manifest.encode())).isEqualTo(manifest);
      return true;
    }
  }
}
