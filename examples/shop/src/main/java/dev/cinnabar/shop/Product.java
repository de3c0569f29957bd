package dev.cinnabar.shop;

import java.math.BigDecimal;
import java.util.List;

/**
 * @param delivered all the units that the shop has ever had
 */
record Product(
    String id,
    String name,
    String kind,
    String origin,
    String color,
    BigDecimal price,
    String description,
    int delivered) {

  List<String> tags() {
    String band = price.compareTo(BigDecimal.valueOf(20)) < 0 ? "Under €20" : "€20 and over";
    return List.of("Kind:" + kind, "Origin:" + origin, "Price:" + band);
  }
}
