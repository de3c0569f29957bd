package dev.cinnabar.engine.keyspace;

import dev.cinnabar.engine.structure.Headed;
import dev.cinnabar.engine.structure.TableFiller;
import dev.cinnabar.engine.structure.Value;
import java.util.List;

/**
 * New contents for every database, gathered on the side. The keyspace sees nothing of them until
 * {@link #install}, so a load that fails half-way changes nothing.
 */
public final class Replacement {
  private record Part(Database db, TableFiller<Object> filler) {
    static Part of(Database db) {
      return new Part(db, new TableFiller<>(db.table()));
    }

    long memory() {
      return db.gate.contents.memory() + filler.waitingBytes();
    }
  }

  private final Keyspace keyspace;
  private final List<Part> parts;
  private long memory;

  public Replacement(Keyspace keyspace) {
    this.keyspace = keyspace;
    parts =
        keyspace.databases().stream()
            .map(db -> Part.of(new Database(keyspace, db.index())))
            .toList();
  }

  /** The heap that the keys take so far. */
  public long memory() {
    return memory;
  }

  /** Adds a value that is not empty. False if the key came before, as far as is known yet. */
  public boolean add(int database, byte[] key, Value value, long deadline, int stamp) {
    Part part = parts.get(database);
    long before = part.memory();
    Object entry = Entries.of(key, value, stamp & AccessClock.MASK);
    if (entry instanceof Headed) {
      Contents contents = part.db.gate.contents;
      contents.valueBytes += Entries.extraMemory(entry);
      contents.setPartDeadline(key, value.nextDeadline());
    }
    boolean distinct = part.filler.add(entry, deadline);
    memory += part.memory() - before;
    return distinct;
  }

  /** Ends the adding, and says whether all keys were distinct. */
  public boolean finish() {
    return parts.stream().allMatch(part -> part.filler.finish());
  }

  /** Puts the finished contents in place of the keyspace's. */
  public void install() {
    for (Part part : parts) {
      Database live = keyspace.databases().get(part.db.index());
      if (live.size() > 0 || part.db.size() > 0) {
        Contents outgoing = live.gate.contents;
        Contents incoming = part.db.gate.contents;
        for (KeyspaceListener listener : keyspace.listeners().active()) {
          listener.replacing(live, part.db);
        }
        incoming.counted = incoming.memory();
        live.gate.replaceContents(incoming);
        keyspace.ledger.retain(outgoing.counted);
        keyspace.noteDeadline(incoming.nextDeadline());
      }
    }
  }
}
