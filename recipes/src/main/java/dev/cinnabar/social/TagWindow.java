package dev.cinnabar.social;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;

/**
 * The items that match a filter within a few blocks of one shard's numbers, read in one step. The
 * store skips blocks in which a clause has no item, so the rarest clause decides how much is read.
 * {@code tags/blocks.lua} gives the format.
 */
final class TagWindow {
  /** How many numbers a block covers. */
  static final int BLOCK = 4096;

  private static final int BITMAP_BYTES = BLOCK / Byte.SIZE;
  private static final int MAX_WIDTH = 16;
  private static final int BLOCKS_PER_STEP = 256;
  private static final Step WINDOW = Step.readScript(Tags.class, "tags/window.lua");
  private static final Step ZRANGE = Step.readCommand("ZRANGE");

  /** Where to read from: a shard, by its place among all, and a block. */
  record Start(int shard, long block) {}

  final int shard;

  /** The next block that is worth reading. */
  final OptionalLong next;

  /** Bit 0 stands for the number {@link #firstNumber}. */
  final BitSet matches;

  private final TagShard index;
  private final long first;
  private final int width;

  private TagWindow(int shard, TagShard index, int width, TagFilter filter, Reply reply) {
    this.shard = shard;
    this.index = index;
    this.width = width;
    first = reply.get(0).asLong();
    next = reply.get(1).isNull() ? OptionalLong.empty() : OptionalLong.of(reply.get(1).asLong());
    matches = matching(filter, reply.asList().listIterator(2));
  }

  /** Reads up to {@code blocks} from each start. One after which nothing matches is left out. */
  static List<TagWindow> read(Kit kit, TagFilter filter, List<Start> starts, int blocks) {
    int widest = Math.min(MAX_WIDTH, BLOCKS_PER_STEP / (filter.size() + 1));
    int width = Math.min(blocks, widest);
    List<TagShard> indexes =
        starts.stream().map(start -> new TagShard(kit.keys().shards().get(start.shard()))).toList();
    List<Call> calls = new ArrayList<>();
    for (int i = 0; i < starts.size(); i++) {
      calls.add(call(indexes.get(i), filter, starts.get(i).block(), width));
    }
    List<Reply> replies = kit.runAll(calls);
    List<TagWindow> windows = new ArrayList<>();
    for (int i = 0; i < starts.size(); i++) {
      if (!replies.get(i).isNull()) {
        windows.add(
            new TagWindow(starts.get(i).shard(), indexes.get(i), width, filter, replies.get(i)));
      }
    }
    return windows;
  }

  long firstNumber() {
    return first * BLOCK;
  }

  /** A call for the same blocks of another tag, whose reply {@link #countAmong} takes. */
  Call reading(String tag) {
    return ZRANGE.on(index.itemsWith(tag)).with(first, first + width - 1, "BYSCORE");
  }

  int countAmong(Reply blocks) {
    BitSet both = numbersIn(blocks);
    both.and(matches);
    return both.cardinality();
  }

  /** The set of all items is a last clause, which a filter that only excludes needs. */
  private static Call call(TagShard index, TagFilter filter, long block, int width) {
    List<Key> keys = new ArrayList<>();
    List<Object> args = new ArrayList<>(List.of(block, width));
    for (TagFilter.Clause clause : filter.clauses) {
      clause.tags().forEach(tag -> keys.add(index.itemsWith(tag)));
      args.add(clause.tags().size());
    }
    keys.add(index.allItems());
    args.add(1);
    filter.excluded.forEach(tag -> keys.add(index.itemsWith(tag)));
    return WINDOW.on(keys).withAll(args);
  }

  private BitSet matching(TagFilter filter, Iterator<Reply> sets) {
    List<BitSet> clauses = new ArrayList<>();
    filter.clauses.forEach(clause -> clauses.add(union(sets, clause.tags().size())));
    BitSet found = union(sets, 1);
    clauses.forEach(found::and);
    found.andNot(union(sets, filter.excluded.size()));
    return found;
  }

  private BitSet union(Iterator<Reply> sets, int count) {
    BitSet union = new BitSet();
    for (int i = 0; i < count; i++) {
      union.or(numbersIn(sets.next()));
    }
    return union;
  }

  private BitSet numbersIn(Reply blocks) {
    byte[] bits = new byte[blocks.size() == 0 ? 0 : width * BITMAP_BYTES];
    for (Reply member : blocks.asList()) {
      ByteBuffer block = ByteBuffer.wrap(member.asBytes());
      int start = (int) (Integer.toUnsignedLong(block.getInt()) - first) * BITMAP_BYTES;
      if (block.remaining() == BITMAP_BYTES) {
        block.get(bits, start, BITMAP_BYTES);
      }
      while (block.hasRemaining()) {
        int offset = block.getShort();
        bits[start + offset / Byte.SIZE] |= (byte) (1 << (offset % Byte.SIZE));
      }
    }
    return BitSet.valueOf(bits);
  }
}
