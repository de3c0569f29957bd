package dev.cinnabar.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.text.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DamagedLogTest {
  private static final Path INCREMENT = Path.of("/data/appendonlydir/appendonly.aof.1.incr.aof");
  private static final Path MANIFEST = INCREMENT.resolveSibling("appendonly.aof.manifest");
  private static final String SET = "*3\r\n$3\r\nSET\r\n$1\r\na\r\n$1\r\n1\r\n";

  private final String log = writeLog();

  private static String writeLog() {
    SimulatedDisk disk = new SimulatedDisk(1);
    try (StoredEngine engine = StoredEngine.on(disk)) {
      Stream.of("SET a 1", "MULTI", "INCR a", "SET b #COMMIT-0123456789", "EXEC")
          .forEach(engine::run);
    }
    return read(disk, INCREMENT);
  }

  @Test
  void tornTransactionIsNeverAppliedWhereverItIsTorn() {
    int multi = log.indexOf("*1\r\n$5\r\nMULTI");
    for (int end = multi + 1; end < log.indexOf("EXEC\r\n") + 6; end++) {
      String torn = log.substring(0, end) + "\0".repeat(end % 2 * 100);
      SimulatedDisk disk = diskWith(torn);
      for (int restart = 1; restart <= 2; restart++) {
        try (StoredEngine engine = StoredEngine.on(disk)) {
          assertThat(engine.run("MGET a b")).isEqualTo("[1, (nil)]");
          assertThat(engine.run("INCR c")).isEqualTo("" + restart);
        }
      }
      assertThat(read(disk, Path.of(INCREMENT + ".torn-" + multi)))
          .isEqualTo(torn.substring(multi));
    }
  }

  @Test
  void anyChangedByteBeforeTheLastCommitLineStopsTheStartAndChangesNoFile() {
    for (int at = 0; at < log.lastIndexOf("#COMMIT "); at++) {
      for (char other : new char[] {'9', 0, (char) (log.charAt(at) ^ 1)}) {
        if (other != log.charAt(at)) {
          String damaged = log.substring(0, at) + other + log.substring(at + 1);
          assertRefused(diskWith(damaged), INCREMENT + " at offset ");
        }
      }
    }
  }

  @Test
  void refusalNamesItsCause() {
    assertRefused(diskWith(log.replace("#CINNABAR 1", "#CINNABAR 2")), "version is unknown");
    assertRefused(diskWith(log.replace("0123", "0124")), "fails its checksum");
    assertRefused(diskWith(SET + SET.replace("SET", "FOO")), "offset 27: the command FOO");
    assertRefused(diskWith(SET + "*2\r\n$4\r\nLPOP\r\n$1\r\na\r\n"), "fails with 'WRONGTYPE");
    assertRefused(diskWith("*1\r\n$8\r\nSHUTDOWN\r\n"), "has no place here");
    assertRefused(diskWith("REDIS0099"), "version");
    assertRefused(diskWith(SET + "*3\r\n"), "aof-load-truncated", "aof-load-truncated", "no");
  }

  @Test
  void onlyTheLastFileMayBeTorn() {
    SimulatedDisk disk = diskWith(SET + "*3\r\n");
    write(disk, INCREMENT.resolveSibling("next"), SET);
    write(disk, MANIFEST, read(disk, MANIFEST) + "file next seq 2 type i\n");
    assertRefused(disk, INCREMENT + " at offset 27");
  }

  @Test
  void manifestMustMatchTheFiles() throws IOException {
    SimulatedDisk disk = diskWith(log);
    write(disk, MANIFEST, "file gone seq 1 type i\n");
    assertRefused(disk, "gone is missing");
    write(disk, MANIFEST, "# note\nfile ../dump.rdb seq 1 type b\n");
    assertRefused(disk, MANIFEST + " at offset 7");
    write(disk, MANIFEST, "file twice seq 1 type i\nfile twice seq 2 type i\n");
    assertRefused(disk, "the file twice is listed twice");
    write(disk, MANIFEST, "");
    assertRefused(disk, "lists no file");
    disk.delete(MANIFEST);
    assertRefused(disk, MANIFEST + " is missing");
  }

  @Test
  void newFileNeverTakesTheNameOfAListedOne() {
    SimulatedDisk disk = diskWith(SET);
    write(disk, MANIFEST, "file " + INCREMENT.getFileName() + " seq 1 type b\n");
    for (int restart = 1; restart <= 2; restart++) {
      try (StoredEngine engine = StoredEngine.on(disk)) {
        assertThat(engine.run("INCR a")).isEqualTo("" + (1 + restart));
      }
    }
  }

  @Test
  void tornValueThatHoldsALogIsStillOnlyTorn() {
    SimulatedDisk disk = diskWith(log + "*3\r\n$3\r\nSET\r\n$1\r\na\r\n$9999\r\n" + log);
    try (StoredEngine engine = StoredEngine.on(disk)) {
      assertThat(engine.run("GET a")).isEqualTo("2");
    }
  }

  private static void assertRefused(SimulatedDisk disk, String message, String... settings) {
    Map<String, String> before = contents(disk);
    assertThatThrownBy(() -> StoredEngine.on(disk, settings).close(), "%s", before)
        .isInstanceOf(StorageException.class)
        .hasMessageContaining(message);
    assertThat(contents(disk)).isEqualTo(before);
  }

  private static Map<String, String> contents(SimulatedDisk disk) {
    Map<String, String> files = new TreeMap<>();
    for (String name : disk.list(INCREMENT.getParent())) {
      files.put(name, read(disk, INCREMENT.resolveSibling(name)));
    }
    return files;
  }

  private static SimulatedDisk diskWith(String increment) {
    SimulatedDisk disk = new SimulatedDisk(1);
    write(disk, INCREMENT, increment);
    write(disk, MANIFEST, "file " + INCREMENT.getFileName() + " seq 1 type i\n");
    return disk;
  }

  private static void write(Disk disk, Path file, String content) {
    try {
      disk.createDirectories(file.getParent());
      SyncedOutput.writeFile(disk, file, out -> out.write(Bytes.of(content)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(Disk disk, Path file) {
    try (InputStream in = disk.read(file)) {
      return Bytes.text(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
