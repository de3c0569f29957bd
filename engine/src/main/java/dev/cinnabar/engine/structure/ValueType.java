package dev.cinnabar.engine.structure;

/** How to make the values of one {@link Kind}. Each value class has one, named {@code TYPE}. */
public abstract class ValueType<V extends Value> {
  private static final ValueType<?>[] BY_KIND = new ValueType<?>[Kind.values().length];

  private final Kind kind;

  protected ValueType(Kind kind) {
    this.kind = kind;
    BY_KIND[kind.ordinal()] = this;
  }

  /** The type of a stored value. Storing it has loaded its class, so the type is known by now. */
  public static ValueType<?> ofStored(int kindOrdinal) {
    return BY_KIND[kindOrdinal];
  }

  public final Kind kind() {
    return kind;
  }

  /** A value with nothing in it. */
  public abstract V create();

  /** The value whose {@link Value#packed} form is in the region, which it goes on using. */
  public abstract V unpack(Region region);
}
