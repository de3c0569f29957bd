package dev.cinnabar.engine.keyspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.TableCursor;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeyspaceTest {
  private record Frozen(HashTable<Object> table, Map<String, String> model) {}

  @Property(tries = 60, seed = "1")
  void snapshotsKeepTheirViewAndMemoryAddsUp(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Keyspace keyspace = new Keyspace(new Layout(random));
    keyspace.setDatabaseCount(1);
    Database db = keyspace.databases().get(0);
    Map<String, String> model = new HashMap<>();
    List<Frozen> snapshots = new ArrayList<>();
    for (int step = 0; step < 2000; step++) {
      write(db, model, random);
      keyspace.closeEdits();
      assertThat(keyspace.memory()).isEqualTo(db.gate.contents.memory());
      int chance = random.nextInt(200);
      if (chance < 2) {
        snapshots.add(new Frozen(keyspace.snapshot().get(0), new HashMap<>(model)));
      } else if (chance < 5 && !snapshots.isEmpty()) {
        Frozen frozen = snapshots.remove(0);
        assertThat(contentOf(frozen.table())).isEqualTo(frozen.model());
        keyspace.releaseSnapshot();
      } else if (chance == 5) {
        keyspace.flush(List.of(db));
        model.clear();
      }
    }
    assertThat(contentOf(db.table())).isEqualTo(model);
    model.keySet().forEach(key -> db.delete(Bytes.of(key), Event.DEL));
    assertThat(db.gate.contents.valueBytes).isZero();
  }

  private static void write(Database db, Map<String, String> model, SplittableRandom random) {
    String name = "k" + random.nextInt(30);
    byte[] key = Bytes.of(name);
    String text = ("" + (char) random.nextInt(256)).repeat(random.nextInt(1 << random.nextInt(12)));
    switch (random.nextInt(4)) {
      case 0 -> {
        db.store(key, StringValue.of(Bytes.of(text)), Event.SET);
        model.put(name, text);
      }
      case 1 -> assertThat(db.delete(key, Event.DEL)).isEqualTo(model.remove(name) != null);
      case 2 -> {
        String target = "k" + random.nextInt(30);
        if (model.containsKey(name)) {
          db.store(Bytes.of(target), db.take(key), Event.SET);
          model.put(target, model.remove(name));
        }
      }
      default -> {
        // Twice in one command, as LMOVE from a list to itself does.
        for (int i = 0; i < 2; i++) {
          model.put(name, splice(db, key, model.getOrDefault(name, ""), text, random));
        }
      }
    }
  }

  private static String splice(
      Database db, byte[] key, String old, String text, SplittableRandom random) {
    StringValue value = db.editOrCreate(key, StringValue.TYPE);
    int kept = random.nextInt(old.length() + 1);
    value.packed().splice(value.offset() + kept, old.length() - kept, text.length());
    System.arraycopy(Bytes.of(text), 0, value.array(), value.offset() + kept, text.length());
    db.changed(key, Event.SET);
    return old.substring(0, kept) + text;
  }

  private static Map<String, String> contentOf(HashTable<Object> table) {
    Map<String, String> content = new HashMap<>();
    for (TableCursor cursor = table.cursor(); cursor.next(); ) {
      StringValue value = (StringValue) Entries.value(table, cursor.place());
      content.put(Bytes.text(table.key(cursor.place())), Bytes.text(value.toBytes()));
    }
    return content;
  }
}
