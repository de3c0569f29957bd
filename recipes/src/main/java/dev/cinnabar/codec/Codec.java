package dev.cinnabar.codec;

/** Decides how values are stored. Every client of a recipe must use the same. */
public interface Codec {
  /** The way to store one type. Recipes ask once and keep it. */
  <T> Format<T> format(TypeOf<T> type);

  /**
   * The default: JSON, read into the type that the caller named. Unknown fields are ignored,
   * missing ones are null or zero, and times are ISO 8601 text.
   */
  static Codec json() {
    return JsonCodec.INSTANCE;
  }
}
