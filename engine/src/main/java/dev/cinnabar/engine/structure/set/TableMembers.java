package dev.cinnabar.engine.structure.set;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.structure.TableCursor;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Members in a hash table. */
final class TableMembers implements Members {
  private static final int OBJECT_BYTES = 16;

  final HashTable<byte[]> table;

  TableMembers(HashTable<byte[]> table) {
    this.table = table;
  }

  @Override
  public int size() {
    return table.size();
  }

  @Override
  public boolean contains(byte[] member, int offset, int length) {
    return table.find(member, offset, length) >= 0;
  }

  @Override
  public boolean add(byte[] member, int offset, int length) {
    long place = table.find(member, offset, length);
    if (place < 0) {
      table.insert(place, Prefixed.entry(member, offset, length, 0));
    }
    return place < 0;
  }

  @Override
  public boolean remove(byte[] member) {
    long place = table.find(member);
    if (place >= 0) {
      table.remove(place);
    }
    return place >= 0;
  }

  @Override
  public byte[] random(RandomGenerator random) {
    return table.key(table.random(random));
  }

  @Override
  public MemberCursor scan(long cursor, long count) {
    TableCursor entries = table.scan(cursor, count);
    return new MemberCursor() {
      @Override
      public boolean next() {
        return entries.next();
      }

      @Override
      void advance(int members) {
        entries.advance(members);
      }

      @Override
      byte[] array() {
        return entries.array();
      }

      @Override
      int position() {
        return entries.start();
      }

      @Override
      public long resumeAt() {
        return entries.resumeAt();
      }
    };
  }

  @Override
  public String encoding() {
    return "hashtable";
  }

  @Override
  public @Nullable Region packed() {
    return null;
  }

  @Override
  public TableMembers copy() {
    return new TableMembers(table.copy());
  }

  @Override
  public long memory() {
    return OBJECT_BYTES + table.memory();
  }
}
