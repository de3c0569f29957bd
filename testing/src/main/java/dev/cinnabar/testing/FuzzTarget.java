package dev.cinnabar.testing;

import java.util.List;

/** A parser under a {@link Fuzzer}. It needs a constructor without arguments. */
public interface FuzzTarget extends AutoCloseable {
  /** Inputs to start from: good ones of each kind, and those that have shown a fault. */
  List<byte[]> seeds() throws Exception;

  /** False if the input is refused with a proper error. Whatever this throws is a finding. */
  boolean accepts(byte[] input) throws Exception;

  @Override
  default void close() {}
}
