package dev.cinnabar.step;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The name of a key, and its slot. Recipes get theirs from a {@link Shard}. */
public final class Key {
  private final String name;
  private final int slot;

  Key(String name, int slot) {
    this.name = name;
    this.slot = slot;
  }

  /** A key by its full name, outside any namespace and with nothing escaped. */
  public static Key named(String name) {
    return new Key(name, Slots.of(name.getBytes(UTF_8)));
  }

  /** A key that belongs with this one: {@code THIS:part}, with the part escaped. */
  public Key child(String part) {
    String child = name + ":" + Escapes.escape(part);
    int open = name.indexOf('{');
    return open >= 0 && name.indexOf('}', open) > open + 1 ? new Key(child, slot) : named(child);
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
