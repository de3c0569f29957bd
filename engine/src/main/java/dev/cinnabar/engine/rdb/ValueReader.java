package dev.cinnabar.engine.rdb;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.hash.HashValue;
import dev.cinnabar.engine.structure.list.End;
import dev.cinnabar.engine.structure.list.ListValue;
import dev.cinnabar.engine.structure.set.SetValue;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.structure.zset.SortedSetBuilder;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import dev.cinnabar.engine.text.Longs;
import java.io.IOException;

/**
 * Builds values from any {@link Encoding}. Each goes in element by element, through the operations
 * that commands use, so no input can make a value that commands could not.
 */
final class ValueReader {
  /** The kinds of node in a {@link Encoding#QUICKLIST_2}. */
  private static final int PLAIN_NODE = 1;

  private static final int PACKED_NODE = 2;

  private static final long MAX_FIELD_DEADLINE = (1L << 48) - 1;

  private static final String REPEATED_MEMBER = "a set has a member twice";

  private final RdbInput in;
  private final Layout layout;
  private final Spill spill;

  ValueReader(RdbInput in, Layout layout) {
    this(in, layout, Spill.NEVER);
  }

  ValueReader(RdbInput in, Layout layout, Spill spill) {
    this.in = in;
    this.layout = layout;
    this.spill = spill;
  }

  /** Reads what {@link ValueWriter#writeAlone} writes. */
  static Value readAlone(RdbInput in, Layout layout) throws IOException {
    return new ValueReader(in, layout).read(Encoding.of(in.unsignedByte(), in));
  }

  Value read(Encoding encoding) throws IOException {
    Value value =
        switch (encoding.kind) {
          case STRING -> StringValue.of(in.string());
          case LIST -> list(encoding);
          case SET -> set(Elements.open(encoding, in));
          case ZSET -> sortedSet(Elements.open(encoding, in));
          case HASH -> hash(encoding);
          case STREAM -> new StreamReader(in, encoding, layout).read(spill);
        };
    in.check(!value.isEmpty(), "a collection is empty");
    return value;
  }

  private ListValue list(Encoding encoding) throws IOException {
    ListValue list = ListValue.TYPE.create();
    for (long nodes = encoding.isQuicklist() ? in.count() : 1; nodes > 0; nodes--) {
      long container = encoding == Encoding.QUICKLIST_2 ? in.number() : PACKED_NODE;
      if (container == PLAIN_NODE) {
        list = push(list, in.string());
      } else {
        in.check(container == PACKED_NODE, "a list has a node of an unknown kind");
        for (Elements elements = Elements.open(encoding, in); elements.hasNext(); ) {
          list = push(list, elements.next());
        }
      }
    }
    return list;
  }

  private ListValue push(ListValue held, byte[] element) throws RdbException {
    ListValue list = spill.takes(held) ? ListValue.TYPE.create() : held;
    in.check(list.size() < Integer.MAX_VALUE, "a list has too many elements");
    reserveToCopy(list.memory(), element.length);
    list.push(End.RIGHT, element, layout);
    return list;
  }

  /** Bytes that are being added exist twice for a moment. */
  private void reserveToCopy(long held, long added) {
    in.reserve(held + 2 * added);
  }

  private SetValue set(Elements elements) throws IOException {
    SetValue set = SetValue.TYPE.create();
    while (elements.hasNext()) {
      if (spill.takes(set)) {
        set = SetValue.TYPE.create();
      }
      byte[] member = elements.next();
      reserveToCopy(set.memory(), member.length);
      in.check(set.add(member, layout), REPEATED_MEMBER);
    }
    return set;
  }

  private SortedSetValue sortedSet(Elements elements) throws IOException {
    SortedSetBuilder builder = new SortedSetBuilder(layout);
    long held = 0;
    while (elements.hasNext()) {
      if (held > spill.limit()) {
        spill.pieces().accept(finish(builder));
        builder = new SortedSetBuilder(layout);
        held = 0;
      }
      byte[] member = elements.next();
      double score = elements.nextScore();
      in.check(!Double.isNaN(score), "a score is not a number");
      reserveToCopy(held, member.length);
      held += SortedSetBuilder.heapFor(1, member.length + Double.BYTES, 1);
      in.check(builder.addNew(member, score), REPEATED_MEMBER);
    }
    return finish(builder);
  }

  private SortedSetValue finish(SortedSetBuilder builder) throws RdbException {
    in.check(builder.finishNew(), REPEATED_MEMBER);
    return builder.build();
  }

  private HashValue hash(Encoding encoding) throws IOException {
    long earliest = encoding.hasFieldDeadlines() ? in.littleEndian(Long.BYTES) : 0;
    HashValue hash = HashValue.TYPE.create();
    for (Elements elements = Elements.open(encoding, in); elements.hasNext(); ) {
      if (spill.takes(hash)) {
        hash = HashValue.TYPE.create();
      }
      long deadline = encoding == Encoding.EXPIRING_HASH ? deadlineFrom(earliest) : NO_DEADLINE;
      byte[] name = elements.next();
      byte[] value = elements.next();
      if (encoding == Encoding.EXPIRING_HASH_LISTPACK) {
        deadline = Longs.parse(elements.next());
      }
      in.check(deadline >= 0 && deadline <= MAX_FIELD_DEADLINE, "a field has a bad deadline");
      reserveToCopy(hash.memory(), (long) name.length + value.length);
      in.check(hash.put(name, value, layout), "a hash has a field twice");
      if (deadline != NO_DEADLINE) {
        hash.setDeadline(name, deadline, layout);
      }
    }
    return hash;
  }

  /** A deadline is stored as one more than its distance from the earliest, and none as zero. */
  private long deadlineFrom(long earliest) throws IOException {
    long stored = in.count();
    return stored == 0 ? NO_DEADLINE : earliest + stored - 1;
  }
}
