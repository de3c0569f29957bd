package dev.cinnabar.social;

import dev.cinnabar.check.Require;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.page.Scored;
import dev.cinnabar.step.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads what was pushed to an inbox, merged with the timelines of pulled authors. */
final class InboxPages {
  /** The fewest posts to check at once, so that a small page soon passes many removed ones. */
  private static final int LEAST_CHUNK = 16;

  private record Position(Optional<Scored> after, int shown) {
    static Position parse(List<String> fields) {
      double time = Require.finite("time", Double.parseDouble(fields.get(0)));
      int shown = Require.between("shown", Integer.parseInt(fields.get(2)), 1, Feeds.MAX_CAP);
      return new Position(Optional.of(new Scored(fields.get(1), time)), shown);
    }
  }

  private final Timelines timelines;
  private final Inbox inbox;

  InboxPages(Timelines timelines, Follows follows, String user) {
    this.timelines = timelines;
    inbox = new Inbox(timelines, follows, user);
  }

  Page<Post> page(Cursor cursor) {
    Position start =
        cursor
            .position(inbox.key.name(), Position::parse)
            .orElse(new Position(Optional.empty(), 0));
    if (start.after().isEmpty()) {
      inbox.catchUp();
    }
    // Past the cap there would be only the pulled authors' posts, with the others' missing.
    int wanted = Math.min(cursor.size() + 1, timelines.cap() - start.shown());
    if (wanted <= 0) {
      return Page.last(List.of());
    }
    Set<String> pulled = inbox.pulledAuthors();
    List<Scored> posts = visible(start.after(), wanted, pulled);
    boolean isShort = posts.size() < wanted;
    if ((isShort || !pulled.isEmpty())
        && inbox.reclaimRoom(isShort ? 0 : posts.get(wanted - 1).score(), pulled)) {
      posts = visible(start.after(), wanted, pulled);
    }
    if (posts.size() <= cursor.size()) {
      return Page.last(posts).map(Timelines::post);
    }
    Scored last = posts.get(cursor.size() - 1);
    Cursor next =
        cursor.at(inbox.key.name(), last.score(), last.member(), start.shown() + cursor.size());
    return new Page<>(posts.subList(0, cursor.size()), Optional.of(next)).map(Timelines::post);
  }

  private List<Scored> visible(Optional<Scored> start, int wanted, Set<String> pulled) {
    List<Key> sources = new ArrayList<>(List.of(inbox.key));
    pulled.forEach(author -> sources.add(timelines.timeline(author)));

    List<Scored> posts = new ArrayList<>();
    Optional<Scored> after = start;
    int size = Math.max(LEAST_CHUNK, wanted);
    while (posts.size() < wanted) {
      List<Scored> chunk = timelines.newest(sources, after, size);
      posts.addAll(inbox.stillValid(chunk, pulled));
      if (chunk.size() < size) {
        break;
      }
      after = Optional.of(chunk.get(size - 1));
      size = Math.min(2 * size, Cursor.MAX_SIZE);
    }
    return posts.stream().limit(wanted).toList();
  }
}
