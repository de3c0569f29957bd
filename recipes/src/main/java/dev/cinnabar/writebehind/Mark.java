package dev.cinnabar.writebehind;

import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A change as the store has it.
 *
 * @param member the marked key after its hash tag: {@code ID} or {@code ID:CHILD}
 */
record Mark(String member, Reply state, long version) {
  <T> Change<T> read(BiFunction<Reply, Optional<String>, T> reader) {
    String[] parts = member.split(":", 2);
    Optional<String> child =
        parts.length == 1 ? Optional.empty() : Optional.of(Escapes.unescape(parts[1]));
    return new Change<>(Escapes.unescape(parts[0]), reader.apply(state, child), version);
  }
}
