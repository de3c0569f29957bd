package dev.cinnabar.codec;

/** Turns values of one type into bytes and back. Any thread may use it. */
public interface Format<T> {
  /** Throws {@link CodecException} if the value cannot be written. */
  byte[] encode(T value);

  /** Never null. Throws {@link CodecException} if the bytes hold no value of this type. */
  T decode(byte[] bytes);
}
