package dev.cinnabar.social;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.page.Scored;
import dev.cinnabar.page.SortedPages;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One direction of {@link Links}: for each subject, a sorted set of ids in the order of linking.
 */
record Side(Kit kit, String part) {
  static final Step ZCARD = Step.readCommand("ZCARD");
  static final Step ZMSCORE = Step.readCommand("ZMSCORE");

  Key key(String id) {
    return kit.keys().subject(id).child(part);
  }

  long count(String id) {
    return kit.run(ZCARD.on(key(id))).asLong();
  }

  boolean contains(String id, String member) {
    return !kit.run(scoring(id, List.of(member))).get(0).isNull();
  }

  /** A call whose reply has, for each of these ids, null unless it is linked to the subject. */
  Call scoring(String id, List<String> members) {
    Object[] stored = new Object[members.size()];
    for (int i = 0; i < stored.length; i++) {
      stored[i] = Escapes.escape(requireNonNull(members.get(i), "id"));
    }
    return ZMSCORE.on(key(id)).with(stored);
  }

  /** Newest first. */
  Page<String> page(String id, Cursor cursor) {
    return SortedPages.DESCENDING.read(kit, key(id), cursor).map(Scored::id);
  }

  void forEachPage(String id, Consumer<List<String>> action) {
    Optional<Cursor> cursor = Optional.of(Cursor.first(Cursor.MAX_SIZE));
    while (cursor.isPresent()) {
      Page<String> page = page(id, cursor.get());
      action.accept(page.items());
      cursor = page.next();
    }
  }
}
