package dev.cinnabar.console.doctor;

import dev.cinnabar.console.doctor.Report.Share;
import dev.cinnabar.console.inspect.Printable;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Adds up keys by their first three parts, leaving out what looks like an id: {@code user:7:cart}
 * counts under {@code user:*}. If that gives too many groups, it takes one part fewer.
 */
final class Prefixes {
  private static final int MOST_GROUPS = 10_000;
  private static final int MOST_BYTES = 200;
  private static final String ANY = "*";
  private static final String NONE = "(no prefix)";
  private static final String OTHER = "(other)";
  private static final Pattern ID = Pattern.compile("(?s)[\\d-]+|\\{.*|(?=.*\\d).{8,}");

  private Map<String, Share> groups = new HashMap<>();
  private int depth = 3;

  void add(byte[] key, Share share) {
    add(groupOf(key, depth), share);
  }

  private void add(String group, Share share) {
    if (groups.size() < MOST_GROUPS || groups.containsKey(group)) {
      groups.merge(group, share, Share::plus);
    } else if (depth == 1) {
      groups.merge(OTHER, share, Share::plus);
    } else {
      Map<String, Share> finer = groups;
      finer.put(group, share);
      groups = new HashMap<>();
      depth--;
      finer.forEach((name, sum) -> add(groupOf(Bytes.of(name), depth), sum));
    }
  }

  /** A glob for the key and its like, with one char for each byte. */
  static String groupOf(byte[] key, int depth) {
    String[] parts = Bytes.text(key, MOST_BYTES).split(":", depth + 1);
    List<String> kept = new ArrayList<>();
    int named = 0;
    for (int i = 0; i < parts.length - 1; i++) {
      boolean isId = parts[i].equals(ANY) || ID.matcher(parts[i]).matches();
      kept.add(isId ? ANY : parts[i]);
      named = isId ? named : i + 1;
    }
    return named == 0 ? NONE : String.join(":", kept.subList(0, named)) + ":" + ANY;
  }

  List<Share> shares() {
    List<Share> shares = new ArrayList<>();
    groups.forEach(
        (name, sum) -> shares.add(new Share(Printable.of(Bytes.of(name)), 0, 0, 0).plus(sum)));
    return shares;
  }
}
