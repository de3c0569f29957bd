package dev.cinnabar.console.inspect;

import dev.cinnabar.error.RefusedException;
import dev.cinnabar.step.Reply;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A user's rules or a hosting provider may deny one command, and the rest is still worth seeing.
 */
public final class Refusals {
  private Refusals() {}

  /** Empty if the reply is null or an error. An outage is thrown. */
  public static Optional<Reply> unlessRefused(Reply reply) {
    return reply.failure().orElse(null) instanceof RefusedException
        ? Optional.empty()
        : reply.optional();
  }

  /** Empty, after passing on the store's words, if it refused. An outage is thrown. */
  public static <T> Optional<T> unlessRefused(Supplier<T> question, Consumer<String> onRefusal) {
    try {
      return Optional.of(question.get());
    } catch (RefusedException refusal) {
      onRefusal.accept(refusal.getMessage());
      return Optional.empty();
    }
  }
}
