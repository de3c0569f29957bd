package dev.cinnabar.shop;

import java.math.BigDecimal;
import java.util.List;

/** So many units of a product in a cart or an order, with the name and price that it had then. */
record Line(String product, String name, BigDecimal price, int quantity) {
  static BigDecimal sum(List<Line> lines) {
    return lines.stream()
        .map(line -> line.price.multiply(BigDecimal.valueOf(line.quantity)))
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
