package dev.cinnabar.commerce;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One of the {@link Carts}, as it was at one moment.
 *
 * @param lines in the order in which their products were added
 */
public record Cart(List<Line> lines) {
  /** So many units of a product. */
  public record Line(String product, int quantity) {}

  public Cart {
    lines = List.copyOf(lines);
  }

  static Cart parse(String text) {
    return new Cart(
        Lines.parse(text).entrySet().stream()
            .map(line -> new Line(line.getKey(), line.getValue()))
            .toList());
  }

  /** The lines in their order, as {@link Stock#reserve} takes them. */
  public Map<String, Integer> quantities() {
    Map<String, Integer> quantities = new LinkedHashMap<>();
    lines.forEach(line -> quantities.put(line.product, line.quantity));
    return Collections.unmodifiableMap(quantities);
  }

  /** It is 0 for a product that is not in the cart. */
  public int quantity(String product) {
    return quantities().getOrDefault(product, 0);
  }

  public int lineCount() {
    return lines.size();
  }

  public long unitCount() {
    return lines.stream().mapToLong(Line::quantity).sum();
  }
}
