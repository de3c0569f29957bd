package dev.cinnabar.cache;

import dev.cinnabar.check.Require;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A recipe's keys that hold one subject each. Garbage is a counted miss, and a failure of the store
 * is thrown.
 */
final class Subjects {
  private static final Step PTTL = Step.readCommand("PTTL");
  private static final Step PEXPIRE = Step.writeCommand("PEXPIRE");

  private final Kit kit;
  private final Outcomes outcomes;

  Subjects(Kit kit) {
    this.kit = kit;
    outcomes = Outcomes.of(kit);
  }

  <V> Reading<V> read(String id, Function<Key, Call> command, Function<Reply, Reading<V>> decoder) {
    return decode(id, kit.tryAll(List.of(command.apply(kit.keys().subject(id)))).get(0), decoder);
  }

  /** The decoder is given each reply that is not a failure. */
  <V> List<Reading<V>> read(
      List<String> ids, Function<Key, Call> command, Function<Reply, Reading<V>> decoder) {
    List<Reply> replies = kit.tryAll(ids.stream().map(kit.keys()::subject).map(command).toList());
    return IntStream.range(0, ids.size())
        .mapToObj(i -> decode(ids.get(i), replies.get(i), decoder))
        .toList();
  }

  private <V> Reading<V> decode(String id, Reply reply, Function<Reply, Reading<V>> decoder) {
    if (reply.failure().orElse(null) instanceof RefusedException refusal
        && refusal.code().equals("WRONGTYPE")) {
      return outcomes.undecodable(id, refusal);
    }
    try {
      return decoder.apply(reply.orThrow());
    } catch (CodecException e) {
      return outcomes.undecodable(id, e);
    }
  }

  boolean expire(String id, Duration ttl) {
    long millis = Require.lifetime("ttl", ttl).toMillis();
    return kit.run(PEXPIRE.on(kit.keys().subject(id)).with(millis)).asBoolean();
  }

  Optional<Duration> timeToLive(String id) {
    long millis = kit.run(PTTL.on(kit.keys().subject(id))).asLong();
    return millis < 0 ? Optional.empty() : Optional.of(Duration.ofMillis(millis));
  }
}
