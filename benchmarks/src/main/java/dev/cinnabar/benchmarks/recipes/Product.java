package dev.cinnabar.benchmarks.recipes;

/** What the jobs store and send. */
public record Product(String id, String name, long priceInCents, int inStock) {
  static Product withId(String id) {
    return new Product(id, "Product number " + id, 1999, 12);
  }
}
