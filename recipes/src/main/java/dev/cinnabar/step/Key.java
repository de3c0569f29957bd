package dev.cinnabar.step;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The name of a key, and its slot. Recipes get theirs from a {@link Shard}. */
public final class Key {
  private final String name;
  private final int slot;

  /** Whether the name has a hash tag, and so lends its slot to its children. */
  private final boolean tagged;

  Key(String name, int slot, boolean tagged) {
    this.name = name;
    this.slot = slot;
    this.tagged = tagged;
  }

  /** A key by its full name, outside any namespace and with nothing escaped. */
  public static Key named(String name) {
    int open = name.indexOf('{');
    boolean tagged = open >= 0 && name.indexOf('}', open) > open + 1;
    return new Key(name, Slots.of(name.getBytes(UTF_8)), tagged);
  }

  /** A key that belongs with this one: {@code THIS:part}, with the part escaped. */
  public Key child(String part) {
    String child = name + ":" + Escapes.escape(part);
    return tagged ? new Key(child, slot, true) : named(child);
  }

  public String name() {
    return name;
  }

  public int slot() {
    return slot;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Key that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
