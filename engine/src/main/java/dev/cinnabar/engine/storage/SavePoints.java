package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** When a snapshot is due: the {@code save} setting. */
record SavePoints(List<Point> points) {
  /** So many changes, and so many seconds since the last snapshot. */
  record Point(long seconds, long changes) {}

  static final SavePoints NONE = new SavePoints(List.of());
  static final SavePoints REDIS_DEFAULT = parse("3600 1 300 100 60 10000");

  static SavePoints parse(String text) {
    if (text.isBlank()) {
      return NONE;
    }
    String[] words = text.strip().split("\\s+", -1);
    List<Point> points = new ArrayList<>();
    for (int i = 0; i < words.length; i += 2) {
      long seconds = Longs.parse(Bytes.of(words[i]));
      long changes = i + 1 < words.length ? Longs.parse(Bytes.of(words[i + 1])) : -1;
      if (seconds < 1 || changes < 0) {
        throw new IllegalArgumentException("Invalid save parameters");
      }
      points.add(new Point(seconds, changes));
    }
    return new SavePoints(points);
  }

  SavePoints plus(SavePoints more) {
    return new SavePoints(Stream.concat(points.stream(), more.points.stream()).toList());
  }

  boolean isEmpty() {
    return points.isEmpty();
  }

  boolean isDue(long seconds, long changes) {
    return points.stream().anyMatch(at -> seconds >= at.seconds && changes >= at.changes);
  }

  String text() {
    return String.join(" ", points.stream().map(at -> at.seconds + " " + at.changes).toList());
  }
}
