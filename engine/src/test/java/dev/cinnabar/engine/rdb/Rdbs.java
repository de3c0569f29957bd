package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.support.Soundness;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.text.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Ways for tests to save, load and forge RDBs and payloads. */
final class Rdbs {
  private Rdbs() {}

  static <T> T locked(TestEngine engine, Callable<T> job) throws IOException {
    FutureTask<T> task = new FutureTask<>(job);
    engine.engine().core().lock().run(task);
    try {
      return task.get();
    } catch (ExecutionException | InterruptedException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw e.getCause() instanceof CommandException error ? error : new IllegalStateException(e);
    }
  }

  static Snapshot take(TestEngine engine) throws IOException {
    return locked(engine, () -> Snapshot.take(engine.engine().core()));
  }

  static byte[] save(TestEngine engine) throws IOException {
    Snapshot snapshot = take(engine);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    snapshot.writeTo(file, false);
    engine.engine().core().lock().run(snapshot::release);
    return file.toByteArray();
  }

  static long load(TestEngine engine, byte[] file) throws IOException {
    return load(engine, new ByteArrayInputStream(file));
  }

  static long load(TestEngine engine, InputStream file) throws IOException {
    return locked(engine, () -> RdbLoader.load(engine.engine().core(), file));
  }

  /** Every value keeps its invariants, and all can be saved and loaded again. */
  static void assertSound(TestEngine engine) throws IOException {
    Soundness.check(engine.engine().core());
    load(engine, save(engine));
  }

  /** A file that {@link Sample#main} made with the server that it is named after. */
  static byte[] fixture(String name) throws IOException {
    try (InputStream in = Rdbs.class.getResourceAsStream(name + ".rdb")) {
      return in.readAllBytes();
    }
  }

  /** Bytes from hexadecimal words, and from text in words that start with a quote. */
  static byte[] bytes(String words) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String word : words.trim().split("\\s+", -1)) {
      bytes.writeBytes(
          word.startsWith("'") ? Bytes.of(word.substring(1)) : HexFormat.of().parseHex(word));
    }
    return bytes.toByteArray();
  }

  static byte[] payload(byte[] records) {
    byte[] versioned = Arrays.copyOf(records, records.length + Short.BYTES);
    versioned[records.length] = Markers.PLAIN_VERSION;
    return withChecksum(versioned);
  }

  static byte[] withChecksum(byte[] bytes) {
    byte[] whole = Arrays.copyOf(bytes, bytes.length + Long.BYTES);
    Bytes.putLong(whole, bytes.length, Crc64.update(0, bytes, 0, bytes.length));
    return whole;
  }
}
