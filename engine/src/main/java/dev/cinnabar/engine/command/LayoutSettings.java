package dev.cinnabar.engine.command;

import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.structure.Layout;
import java.util.function.Consumer;

/** The settings that shape the keyspace and its values. */
public final class LayoutSettings {
  private static final Format<Long> COUNT = Format.integer(0, Long.MAX_VALUE);
  private static final Format<Long> BYTES = Format.bytes(0, Long.MAX_VALUE);
  private static final int MAX_DATABASES = 1024;

  private final Core core;

  private LayoutSettings(Core core) {
    this.core = core;
  }

  public static void install(Core core) {
    core.config()
        .declare("databases", Format.integer(1, MAX_DATABASES), 16L)
        .fixedAtStart()
        .onValue(count -> core.keyspace().setDatabaseCount(count.intValue()));
    new LayoutSettings(core).declareThresholds(core.keyspace().layout());
  }

  private void declareThresholds(Layout to) {
    aliased("hash-max-listpack-entries", COUNT, to.hashMaxEntries, n -> to.hashMaxEntries = n);
    aliased("hash-max-listpack-value", BYTES, to.hashMaxValue, n -> to.hashMaxValue = n);
    aliased(
        "zset-max-listpack-entries",
        COUNT,
        to.sortedSetMaxEntries,
        n -> to.sortedSetMaxEntries = n);
    aliased("zset-max-listpack-value", BYTES, to.sortedSetMaxValue, n -> to.sortedSetMaxValue = n);
    aliased(
        "list-max-listpack-size",
        Format.integer(Integer.MIN_VALUE, Integer.MAX_VALUE),
        to.listNodeSize,
        n -> to.listNodeSize = n);
    plain("set-max-intset-entries", COUNT, to.setMaxIntegers, n -> to.setMaxIntegers = n);
    plain("set-max-listpack-entries", COUNT, to.setMaxEntries, n -> to.setMaxEntries = n);
    plain("set-max-listpack-value", COUNT, to.setMaxValue, n -> to.setMaxValue = n);
    plain(
        "stream-node-max-entries",
        COUNT,
        to.streamNodeMaxEntries,
        n -> to.streamNodeMaxEntries = n);
    plain("stream-node-max-bytes", BYTES, to.streamNodeMaxBytes, n -> to.streamNodeMaxBytes = n);
    plain(
        "hll-sparse-max-bytes",
        BYTES,
        to.hyperLogLogSparseMaxBytes,
        n -> to.hyperLogLogSparseMaxBytes = n);
    plain(
        "proto-max-bulk-len",
        Format.bytes(1 << 20, Long.MAX_VALUE),
        to.stringMaxBytes,
        n -> to.stringMaxBytes = n);
  }

  /** A setting that was named after the ziplist before Redis 7. */
  private void aliased(String name, Format<Long> format, long initial, Consumer<Long> apply) {
    core.config()
        .declare(name, format, initial, name.replace("listpack", "ziplist"))
        .onValue(apply);
  }

  private void plain(String name, Format<Long> format, long initial, Consumer<Long> apply) {
    core.config().declare(name, format, initial).onValue(apply);
  }
}
