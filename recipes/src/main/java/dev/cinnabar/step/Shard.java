package dev.cinnabar.step;

/** The keys of one recipe that share a hash tag. One step may use any of them together. */
public final class Shard {
  private final String prefix;
  private final int slot;

  /** The prefix is {@code NAMESPACE:KIND:NAME:}, which has no braces. */
  public Shard(String prefix, int slot) {
    this.prefix = prefix + Slots.tag(slot);
    this.slot = slot;
  }

  /** The key of a subject, {@code PREFIX{tag}:id}. Any string is a valid id. */
  public Key subject(String id) {
    return new Key(prefix + ":" + Escapes.escape(id), slot, true);
  }

  /** A key that the shard's subjects share, {@code PREFIX{tag}.part}. No id collides with it. */
  public Key common(String part) {
    return new Key(prefix + "." + Escapes.escape(part), slot, true);
  }

  public int slot() {
    return slot;
  }

  @Override
  public String toString() {
    return prefix;
  }
}
