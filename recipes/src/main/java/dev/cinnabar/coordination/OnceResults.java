package dev.cinnabar.coordination;

import dev.cinnabar.codec.CodecException;
import dev.cinnabar.codec.Format;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import io.micrometer.core.instrument.Counter;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The stored results of a {@link Once}. Each is one byte for its kind, then the value if it has
 * one. The first to be stored for an id stays.
 */
final class OnceResults<T> {
  private static final Logger LOG = LoggerFactory.getLogger(OnceResults.class);
  private static final Step GET = Step.readCommand("GET");
  private static final Step SET = Step.writeCommand("SET");
  private static final Step DEL = Step.writeCommand("DEL");
  private static final Duration RETRY = Duration.ofSeconds(1);
  private static final byte VALUE = '=';
  private static final byte NULL = '-';
  private static final byte UNWRITABLE = '!';

  private final Kit kit;
  private final Format<T> format;
  private final Duration retention;
  private final Counter unsaved;

  OnceResults(Kit kit, Format<T> format, Duration retention) {
    this.kit = kit;
    this.format = format;
    this.retention = retention;
    unsaved = kit.meters().counter("unsaved");
  }

  /** The reply is null if no action has finished. */
  Reply find(String id) {
    return kit.run(GET.on(keyOf(id)));
  }

  boolean remove(String id) {
    return kit.run(DEL.on(keyOf(id))).asBoolean();
  }

  @Nullable T decode(String id, byte[] stored) {
    return switch (stored.length == 0 ? UNWRITABLE : stored[0]) {
      case VALUE -> format.decode(Arrays.copyOfRange(stored, 1, stored.length));
      case NULL -> null;
      default ->
          throw new CodecException(
              "The action for '%s' of '%s' has run, but left no result that can be read"
                  .formatted(id, kit.name()),
              null);
    };
  }

  /** Gives {@code keep} the bytes that mark an action as done, and returns its reply. */
  Reply save(@Nullable T result, Function<byte[], Reply> keep) {
    byte[] stored;
    try {
      stored = encode(result);
    } catch (RuntimeException | Error e) {
      // The action has had its effect, and must not run again for want of a result.
      var unused = keep.apply(new byte[] {UNWRITABLE});
      throw e;
    }
    return keep.apply(stored);
  }

  private byte[] encode(@Nullable T result) {
    if (result == null) {
      return new byte[] {NULL};
    }
    byte[] value = format.encode(result);
    return ByteBuffer.allocate(1 + value.length).put(VALUE).put(value).array();
  }

  /**
   * Marks an action as done, and then releases its claim.
   *
   * @return the result of another run that finished first, or a null reply
   */
  Reply store(String id, byte[] stored, Lease claim) {
    Call write = SET.on(keyOf(id)).with(stored, "NX", "GET", "PX", retention.toMillis());
    return storeOrRetry(write.awaitingReplica(), claim, kit.time().nanosAfter(retention), true);
  }

  /** The claim is kept between tries, so that no repeat runs while the result is on its way. */
  private Reply storeOrRetry(Call write, Lease claim, long deadline, boolean first) {
    Reply earlier = Reply.NULL;
    try {
      earlier = kit.run(write);
    } catch (CinnabarException | IllegalStateException e) {
      if (first) {
        unsaved.increment();
        LOG.warn("An action has run, but its result is not stored: {}", write, e);
      }
      // Any other exception says that the Cinnabar has closed.
      if (e instanceof CinnabarException && kit.time().nanos() < deadline) {
        kit.time().schedule(RETRY, () -> storeOrRetry(write, claim, deadline, false));
        return Reply.NULL;
      }
    }
    claim.release();
    return earlier;
  }

  private Key keyOf(String id) {
    return kit.keys().subject(id).child("result");
  }
}
