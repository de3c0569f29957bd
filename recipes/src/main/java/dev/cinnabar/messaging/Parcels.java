package dev.cinnabar.messaging;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.check.Require;
import dev.cinnabar.codec.Format;
import dev.cinnabar.step.Reply;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Encodes what queues, logs, deques and topics carry, in sizes that one step handles quickly. */
record Parcels<T>(Format<T> format, int maxBytes) {
  static final int MAX_BYTES = 1 << 20;
  static final int MAX_PER_STEP = 128;

  Parcels(Format<T> format) {
    this(format, MAX_BYTES);
  }

  byte[] encode(T payload) {
    byte[] bytes = format.encode(requireNonNull(payload, "payload"));
    if (bytes.length > maxBytes) {
      throw Require.refusal(
          "The payload", bytes.length + " bytes", "must be at most " + maxBytes + " bytes");
    }
    return bytes;
  }

  /** Encodes all first, so that a bad one is refused before any is written. */
  List<List<byte[]>> encodeInSteps(Collection<? extends T> payloads) {
    List<List<byte[]>> steps = new ArrayList<>();
    List<byte[]> step = new ArrayList<>();
    int size = 0;
    for (T payload : payloads) {
      byte[] bytes = encode(payload);
      if (steps.isEmpty() || step.size() == MAX_PER_STEP || size + bytes.length > MAX_BYTES) {
        step = new ArrayList<>();
        steps.add(step);
        size = 0;
      }
      step.add(bytes);
      size += bytes.length;
    }
    return steps;
  }

  T decode(Reply stored) {
    return format.decode(stored.asBytes());
  }
}
