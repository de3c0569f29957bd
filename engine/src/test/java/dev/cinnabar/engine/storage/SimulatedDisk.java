package dev.cinnabar.engine.storage;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A disk in memory that can fill up, fail a sync and lose power. After a power loss a file has what
 * was synced and some part of the rest, perhaps followed by zeros; and each change to a directory
 * that was not synced has either happened or not.
 */
final class SimulatedDisk implements Disk {
  private static final class Node {
    byte[] bytes = {};
    int size;
    byte[] durable = {};
    long modified;

    /** Where a failed sync has dropped pages, which no later sync brings back. */
    int lostFrom = Integer.MAX_VALUE;
  }

  private record Change(Path directory, Consumer<Map<Path, Node>> effect) {}

  private final Random random;
  private final Map<Path, Node> names = new HashMap<>();
  private final Map<Path, Node> durableNames = new HashMap<>();
  private final List<Change> unsynced = new ArrayList<>();
  private long steps;
  private long powerFailsAt = Long.MAX_VALUE;
  private boolean full;
  private boolean syncsFail;
  private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);
  private volatile String gated = "";

  SimulatedDisk(long seed) {
    random = new Random(seed);
  }

  synchronized void losePowerAfter(int moreSteps) {
    powerFailsAt = steps + moreSteps;
  }

  synchronized boolean hasPower() {
    return steps < powerFailsAt;
  }

  synchronized void setFull(boolean full) {
    this.full = full;
  }

  synchronized void setSyncsFail(boolean syncsFail) {
    this.syncsFail = syncsFail;
  }

  /** Holds up the syncs of files whose names end so, until the future is completed. */
  CompletableFuture<Void> holdSyncs(String suffix) {
    gated = suffix;
    gate = new CompletableFuture<>();
    return gate;
  }

  /** Cuts the power, and gives the disk as it is found afterwards. */
  synchronized SimulatedDisk afterPowerLoss() {
    powerFailsAt = steps;
    Map<Path, Node> found = new HashMap<>(durableNames);
    unsynced.stream().filter(unused -> random.nextBoolean()).forEach(it -> it.effect.accept(found));
    SimulatedDisk next = new SimulatedDisk(random.nextLong());
    next.steps = steps;
    new TreeMap<>(found)
        .forEach(
            (path, node) -> {
              if (path.getNameCount() == 1 || next.names.containsKey(path.getParent())) {
                next.names.put(path, remainsOf(node));
              }
            });
    next.durableNames.putAll(next.names);
    return next;
  }

  private Node remainsOf(Node node) {
    Node remains = new Node();
    int safe = node.durable.length;
    boolean grown = node.size >= safe && Arrays.equals(node.bytes, 0, safe, node.durable, 0, safe);
    if (grown) {
      int kept = random.nextBoolean() ? safe : random.nextInt(safe, node.size + 1);
      int zeros = random.nextBoolean() ? 0 : node.size - kept;
      remains.bytes = Arrays.copyOf(Arrays.copyOf(node.bytes, kept), kept + zeros);
    } else {
      remains.bytes = node.durable.clone();
    }
    remains.size = remains.bytes.length;
    remains.durable = remains.bytes.clone();
    remains.modified = node.modified;
    return remains;
  }

  private void step() throws IOException {
    if (!hasPower()) {
      throw new IOException("No power");
    }
    steps++;
  }

  private void change(Path path, Consumer<Map<Path, Node>> effect) throws IOException {
    step();
    effect.accept(names);
    unsynced.add(new Change(path.getParent(), effect));
  }

  private Node node(Path path) throws IOException {
    if (!exists(path)) {
      throw new NoSuchFileException(path.toString());
    }
    return names.get(path);
  }

  @Override
  public synchronized boolean exists(Path path) {
    return path.getParent() == null || names.containsKey(path);
  }

  @Override
  public synchronized long size(Path file) throws IOException {
    return node(file).size;
  }

  @Override
  public synchronized FileTime modified(Path file) throws IOException {
    return FileTime.fromMillis(node(file).modified);
  }

  @Override
  public synchronized List<String> list(Path directory) {
    return names.keySet().stream()
        .filter(path -> path.getParent().equals(directory))
        .map(path -> path.getFileName().toString())
        .toList();
  }

  @Override
  public synchronized InputStream read(Path file) throws IOException {
    return new ByteArrayInputStream(Arrays.copyOf(node(file).bytes, node(file).size));
  }

  @Override
  public synchronized Sink append(Path file) throws IOException {
    if (!exists(file)) {
      createDirectory(file);
    }
    return new OpenFile(file, node(file));
  }

  @Override
  public synchronized void createDirectory(Path directory) throws IOException {
    Node node = new Node();
    change(directory, all -> all.put(directory, node));
  }

  @Override
  public synchronized void syncDirectory(Path directory) throws IOException {
    step();
    Predicate<Change> inside = change -> change.directory.equals(directory);
    unsynced.stream().filter(inside).forEach(change -> change.effect.accept(durableNames));
    unsynced.removeIf(inside);
  }

  @Override
  public synchronized void rename(Path from, Path to) throws IOException {
    Node node = node(from);
    change(
        to,
        all -> {
          all.remove(from);
          all.put(to, node);
        });
  }

  @Override
  public synchronized void delete(Path file) throws IOException {
    change(file, all -> all.remove(file));
  }

  @Override
  public Closeable tryLock(Path file) {
    return () -> {};
  }

  private final class OpenFile implements Sink {
    private final Path path;
    private final Node node;

    OpenFile(Path path, Node node) {
      this.path = path;
      this.node = node;
    }

    @Override
    public void write(ByteBuffer source) throws IOException {
      synchronized (SimulatedDisk.this) {
        step();
        int length = full ? source.remaining() / 2 : source.remaining();
        if (node.size + length > node.bytes.length) {
          node.bytes = Arrays.copyOf(node.bytes, 2 * (node.size + length));
        }
        source.get(node.bytes, node.size, length);
        node.size += length;
        node.modified = steps;
        if (full) {
          throw new IOException("No space left on device");
        }
      }
    }

    @Override
    public void sync() throws IOException {
      if (path.toString().endsWith(gated)) {
        gate.join();
      }
      synchronized (SimulatedDisk.this) {
        step();
        if (syncsFail) {
          node.lostFrom = Math.min(node.lostFrom, node.durable.length);
          throw new IOException("Input/output error");
        }
        node.durable = Arrays.copyOf(node.bytes, Math.min(node.size, node.lostFrom));
      }
    }

    @Override
    public void truncate(long size) throws IOException {
      synchronized (SimulatedDisk.this) {
        step();
        node.size = (int) Math.min(node.size, size);
      }
    }

    @Override
    public void close() {}
  }
}
