package dev.cinnabar.commerce;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.check.Require;
import dev.cinnabar.step.Escapes;
import java.util.LinkedHashMap;
import java.util.Map;

/** Quantities of products, as the text that {@code lines.lua} reads. */
final class Lines {
  /** One step handles them all, for a cart as for its reservation. */
  static final int MOST = 200;

  private Lines() {}

  /** Refuses too many lines, and a quantity below {@code least}. */
  static String format(Map<String, Integer> quantities, int least) {
    Require.between("The number of products", quantities.size(), 0, MOST);
    StringBuilder text = new StringBuilder();
    quantities.forEach(
        (product, quantity) -> {
          String escaped = Escapes.escape(requireNonNull(product, "product"));
          if (requireNonNull(quantity, "quantity") < least) {
            throw Require.refusal(
                "The quantity of " + escaped, quantity, "must be at least " + least);
          }
          text.append(escaped).append(':').append(quantity).append(' ');
        });
    return text.toString();
  }

  /** Turns lines of positive quantities into those that take them away. */
  static String negated(String text) {
    return text.replace(":", ":-");
  }

  static Map<String, Integer> parse(String text) {
    Map<String, Integer> quantities = new LinkedHashMap<>();
    String[] words = text.split("[: ]", -1);
    for (int i = 1; i < words.length; i += 2) {
      quantities.put(Escapes.unescape(words[i - 1]), Integer.valueOf(words[i]));
    }
    return quantities;
  }
}
