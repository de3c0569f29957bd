package dev.cinnabar.engine.text;

/** Receives a range of an array that is only lent: copy what must outlive the call. */
@FunctionalInterface
public interface ByteSink {
  void accept(byte[] array, int offset, int length);
}
