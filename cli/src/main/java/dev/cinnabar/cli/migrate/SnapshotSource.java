package dev.cinnabar.cli.migrate;

import dev.cinnabar.console.inspect.Amounts;
import dev.cinnabar.engine.rdb.RdbException;
import dev.cinnabar.engine.rdb.RdbFile;
import dev.cinnabar.engine.structure.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An RDB file. It is read through once on opening, so that a damaged one writes nothing. */
final class SnapshotSource implements Source {
  private final Path path;
  private final FileStamps stamps;
  private final RdbFile file;
  private final long openedAt = now();
  private final SortedMap<Integer, Long> sizes = new TreeMap<>();
  private final Libraries libraries = new Libraries();
  private long expired;

  SnapshotSource(Path path) throws IOException {
    this.path = path;
    stamps = new FileStamps(path, List.of(path));
    file = new RdbFile(path, Content.LARGE_BYTES);
    long end =
        read(
            new RdbFile.Listener() {
              @Override
              public void key(
                  int database,
                  byte[] key,
                  long deadline,
                  Value last,
                  RdbFile.@Nullable Pieces pieces) {
                if (Item.isDue(deadline, openedAt)) {
                  expired++;
                } else {
                  sizes.merge(database, 1L, Long::sum);
                }
              }

              @Override
              public void library(byte[] source) {
                libraries.add(source);
              }
            });
    if (logStartsAt(end)) {
      throw new IllegalArgumentException(
          path + " has writes after its snapshot, as a log does: name its data directory instead");
    }
  }

  /** The log of a Redis before 7 is a snapshot followed by commands and annotations. */
  private boolean logStartsAt(long offset) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      in.skipNBytes(offset);
      int first = in.read();
      return first == '*' || first == '#';
    }
  }

  private long read(RdbFile.Listener listener) {
    try {
      return file.read(listener);
    } catch (RdbException e) {
      stamps.requireUnchanged();
      throw new MigrationException(
          "Cannot read %s at offset %s: %s".formatted(path, e.offset(), e.getMessage()));
    } catch (IOException e) {
      throw new MigrationException("Cannot read " + path + ": " + e);
    }
  }

  @Override
  public void read(Set<Integer> databases, BiConsumer<Integer, Batch> batches) {
    Gathering gathering = new Gathering(batches);
    read(
        (database, key, deadline, last, pieces) -> {
          if (databases.contains(database) && !Item.isDue(deadline, openedAt)) {
            Item item = new Item(key, deadline, Content.of(last, pieces));
            gathering.add(database, item, key.length + last.memory());
          }
        });
    gathering.handOver();
  }

  private static final class Gathering {
    private final BiConsumer<Integer, Batch> batches;
    private List<Item> items = new ArrayList<>();
    private int database;
    private long bytes;

    Gathering(BiConsumer<Integer, Batch> batches) {
      this.batches = batches;
    }

    void add(int from, Item item, long size) {
      if (from != database) {
        handOver();
      }
      database = from;
      items.add(item);
      bytes += size;
      if (items.size() == Database.BATCH_KEYS || bytes >= Database.BATCH_BYTES) {
        handOver();
      }
    }

    void handOver() {
      List<Item> full = items;
      items = new ArrayList<>();
      bytes = 0;
      if (!full.isEmpty()) {
        batches.accept(database, taker -> taker.accept(full));
      }
    }
  }

  @Override
  public SortedMap<Integer, Long> sizes() {
    return sizes;
  }

  @Override
  public Libraries libraries() {
    return libraries;
  }

  @Override
  public long now() {
    return System.currentTimeMillis();
  }

  @Override
  public boolean sharesServerWith(Store target) {
    return false;
  }

  @Override
  public void requireUnchanged(Store target) {
    stamps.requireUnchanged();
  }

  @Override
  public List<String> remarks() {
    return expired == 0
        ? List.of()
        : List.of("Left out, as expired: " + Amounts.count(expired, "key") + " of the file.");
  }

  @Override
  public void close() {}
}
