package dev.cinnabar.cache;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.cache.Reading.State;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whole records in the store, each a hash. */
final class RecordShelf<R extends Record> implements Shelf<R> {
  private static final Step HGETALL = Step.readCommand("HGETALL");
  private static final Step PUT = Step.writeScript(RecordShelf.class, "record-put.lua");
  private static final String NO_TICKET = "";

  private final Kit kit;
  private final RecordLayout<R> layout;
  private final long ttlMillis;
  private final Subjects subjects;
  private final Outcomes outcomes;

  /** A TTL of 0 is none. */
  RecordShelf(Kit kit, RecordLayout<R> layout, long ttlMillis) {
    this.kit = kit;
    this.layout = layout;
    this.ttlMillis = ttlMillis;
    subjects = new Subjects(kit);
    outcomes = Outcomes.of(kit);
  }

  @Override
  public List<Key> keys(String id) {
    Key record = kit.keys().subject(id);
    return List.of(LoadLeases.leaseOf(record), record);
  }

  @Override
  public List<Reading<R>> read(List<String> ids) {
    try {
      return readOrThrow(ids);
    } catch (CinnabarException e) {
      return outcomes.allUnavailable(ids, e);
    }
  }

  List<Reading<R>> readOrThrow(List<String> ids) {
    return subjects.read(ids, HGETALL::on, this::decode);
  }

  Reading<R> readOrThrow(String id) {
    return subjects.read(id, HGETALL::on, this::decode);
  }

  private Reading<R> decode(Reply hash) {
    return hash.size() == 0
        ? Reading.miss(State.MISSING)
        : Reading.hit(layout.decode(hash.asMap()));
  }

  @Override
  public Call fill(String id, String ticket, @Nullable R record) {
    if (record == null) {
      return LoadLeases.release(keys(id), ticket);
    }
    List<Object> args = new ArrayList<>(List.of(ticket, ttlMillis));
    args.addAll(layout.encode(record).pairs());
    return PUT.on(keys(id)).withAll(args);
  }

  Call put(String id, R record) {
    return fill(id, NO_TICKET, requireNonNull(record, "record"));
  }
}
