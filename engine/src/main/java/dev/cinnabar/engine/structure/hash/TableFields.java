package dev.cinnabar.engine.structure.hash;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.TableCursor;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Fields in a hash table, each with its value in one entry. The table keeps their deadlines. */
final class TableFields implements Fields {
  private static final int OBJECT_BYTES = 16;

  final HashTable<byte[]> table;

  TableFields(HashTable<byte[]> table) {
    this.table = table;
  }

  @Override
  public int size() {
    return table.size();
  }

  @Override
  public @Nullable Field get(byte[] name) {
    long place = table.find(name);
    return place < 0 ? null : fieldAt(place);
  }

  @Override
  public boolean put(byte[] name, byte[] value, boolean keepDeadline) {
    long place = table.find(name);
    if (place < 0) {
      table.insert(place, newEntry(name, value));
      return true;
    }
    byte[] entry = table.array(place);
    int valueAt = table.start(place) + Prefixed.size(name.length);
    if (Prefixed.length(entry, valueAt) == value.length && !table.isShared(place)) {
      Prefixed.write(entry, valueAt, value, 0, value.length);
    } else {
      table.replace(place, newEntry(name, value));
    }
    if (!keepDeadline) {
      table.setDeadline(place, NO_DEADLINE);
    }
    return false;
  }

  private static byte[] newEntry(byte[] name, byte[] value) {
    byte[] entry = Prefixed.entry(name, 0, name.length, Prefixed.size(value.length));
    Prefixed.write(entry, Prefixed.size(name.length), value, 0, value.length);
    return entry;
  }

  @Override
  public boolean remove(byte[] name) {
    long place = table.find(name);
    if (place >= 0) {
      table.remove(place);
    }
    return place >= 0;
  }

  @Override
  public Field random(RandomGenerator random) {
    return fieldAt(table.random(random));
  }

  @Override
  public long scan(long cursor, long count, Consumer<Field> action) {
    TableCursor entries = table.scan(cursor, count);
    while (entries.next()) {
      action.accept(new Field(entries.array(), entries.start(), entries.deadline()));
    }
    return entries.resumeAt();
  }

  @Override
  public TableFields copy() {
    return new TableFields(table.copy());
  }

  @Override
  public long memory() {
    return OBJECT_BYTES + table.memory();
  }

  private Field fieldAt(long place) {
    return new Field(table.array(place), table.start(place), table.deadline(place));
  }
}
