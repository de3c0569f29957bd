package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Sizes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Random;

/**
 * Adds up what an RDB's data would take on the heap under the default settings. It only skims: it
 * takes the lengths of strings, and neither expands nor checks what is in them.
 */
final class HeapEstimate implements Records.Contents {
  /** An entry of a hash table, besides its bytes: its length, and a share of the slots. */
  private static final int ENTRY_BYTES = 14;

  private static final int KEY_BYTES = ENTRY_BYTES + 6;
  private static final int DEADLINE_BYTES = 12;

  private static final int RANK_BYTES = 20;

  private static final int COLLECTION_BYTES = 400;
  private static final int PENDING_BYTES = 100;

  private final RdbInput in;
  private final Layout layout = new Layout(new Random());
  private long bytes;

  private HeapEstimate(RdbInput in) {
    this.in = in;
  }

  static long of(InputStream source) throws IOException {
    HeapEstimate estimate = new HeapEstimate(new RdbInput(source, needed -> {}));
    Records.read(estimate.in, estimate, false);
    return estimate.bytes;
  }

  @Override
  public void readLibrary() throws IOException {
    bytes += Sizes.array(in.skipString(), 1);
  }

  @Override
  public void readKey(int database, Encoding encoding, long deadline, Usage usage)
      throws IOException {
    bytes += KEY_BYTES + (long) in.skipString();
    bytes += deadline == HashTable.NO_DEADLINE ? 0 : DEADLINE_BYTES;
    if (encoding.hasFieldDeadlines()) {
      in.skip(Long.BYTES);
      bytes += COLLECTION_BYTES;
    }
    if (encoding.kind == Kind.STREAM) {
      skimStream(encoding);
    } else if (encoding.isQuicklist()) {
      skimQuicklist(encoding);
    } else if (encoding == Encoding.STRING || encoding.packing != Encoding.Packing.NONE) {
      bytes += in.skipString();
    } else {
      skimElements(encoding);
    }
  }

  private void skimQuicklist(Encoding encoding) throws IOException {
    for (long nodes = in.count(); nodes > 0; nodes--) {
      in.skipNumbers(encoding == Encoding.QUICKLIST_2 ? 1 : 0);
      bytes += in.skipString();
    }
  }

  private void skimElements(Encoding encoding) throws IOException {
    long count = in.count();
    int longest = 0;
    for (long i = 0; i < count; i++) {
      longest = Math.max(longest, skimElement(encoding));
    }
    bytes += count * overheadOfElement(encoding, count, longest);
  }

  /** Gives the length of the element's longest string. */
  private int skimElement(Encoding encoding) throws IOException {
    in.skipNumbers(encoding.hasFieldDeadlines() ? 1 : 0);
    int first = in.skipString();
    int second = encoding.kind == Kind.HASH ? in.skipString() : 0;
    if (encoding == Encoding.ZSET_TEXT_SCORES) {
      int length = in.unsignedByte();
      in.skip(length < Counted.FIRST_SPECIAL_SCORE ? length : 0);
    } else if (encoding == Encoding.ZSET) {
      in.skip(Double.BYTES);
    }
    bytes += (long) first + second;
    return Math.max(first, second);
  }

  private long overheadOfElement(Encoding encoding, long count, int longest) {
    if (encoding.hasFieldDeadlines()) {
      return ENTRY_BYTES + DEADLINE_BYTES;
    }
    return switch (encoding.kind) {
      case SET -> count > layout.setMaxEntries || longest > layout.setMaxValue ? ENTRY_BYTES : 1;
      case HASH -> count > layout.hashMaxEntries || longest > layout.hashMaxValue ? ENTRY_BYTES : 2;
      case ZSET ->
          count > layout.sortedSetMaxEntries || longest > layout.sortedSetMaxValue
              ? Double.BYTES + ENTRY_BYTES + RANK_BYTES
              : Double.BYTES + 1;
      default -> 2;
    };
  }

  private void skimStream(Encoding encoding) throws IOException {
    bytes += COLLECTION_BYTES;
    for (long nodes = in.count(); nodes > 0; nodes--) {
      bytes += (long) in.skipString() + in.skipString();
    }
    in.skipNumbers(encoding == Encoding.STREAM_1 ? 3 : 8);
    for (long groups = in.count(); groups > 0; groups--) {
      bytes += COLLECTION_BYTES + (long) in.skipString();
      in.skipNumbers(encoding == Encoding.STREAM_1 ? 2 : 3);
      skimGroup(encoding);
    }
  }

  private void skimGroup(Encoding encoding) throws IOException {
    for (long pending = in.count(); pending > 0; pending--) {
      in.skip(StreamReader.ID_BYTES + Long.BYTES);
      in.skipNumbers(1);
      bytes += PENDING_BYTES;
    }
    for (long consumers = in.count(); consumers > 0; consumers--) {
      bytes += COLLECTION_BYTES + (long) in.skipString();
      in.skip(encoding == Encoding.STREAM_3 ? 2 * Long.BYTES : Long.BYTES);
      for (long pending = in.count(); pending > 0; pending--) {
        in.skip(StreamReader.ID_BYTES);
      }
    }
  }
}
