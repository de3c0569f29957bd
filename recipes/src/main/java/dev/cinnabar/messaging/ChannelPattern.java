package dev.cinnabar.messaging;

import dev.cinnabar.step.Escapes;
import java.util.List;

/**
 * A pattern whose only wildcard is {@code *}. The store sees escaped names, in which a glob could
 * match half an escape, so it only narrows the channels down and the client decides.
 *
 * @param pieces the text between the stars
 */
record ChannelPattern(List<String> pieces) {
  static ChannelPattern of(String pattern) {
    return new ChannelPattern(List.of(pattern.split("\\*", -1)));
  }

  /** It has one star at most, since older servers take exponential time over many. */
  String glob() {
    return Escapes.escape(first()) + (pieces.size() == 1 ? "" : "*" + Escapes.escape(last()));
  }

  boolean matches(String channel) {
    if (pieces.size() == 1) {
      return channel.equals(first());
    }
    int from = first().length();
    for (String piece : pieces.subList(1, pieces.size() - 1)) {
      int found = channel.indexOf(piece, from);
      if (found < 0) {
        return false;
      }
      from = found + piece.length();
    }
    return channel.startsWith(first())
        && channel.endsWith(last())
        && from <= channel.length() - last().length();
  }

  private String first() {
    return pieces.get(0);
  }

  private String last() {
    return pieces.get(pieces.size() - 1);
  }
}
