package dev.cinnabar.engine.workload;

import dev.cinnabar.engine.command.stream.Masks;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A command, which knows in what two servers' replies to it may rightly differ.
 *
 * @param parts the commands whose replies it gives, if it is {@code EXEC} or a script
 */
record Request(Object[] words, List<Request> parts) {
  static Request of(Object... words) {
    return new Request(words, List.of());
  }

  String name() {
    return words[0].toString();
  }

  Resp relax(Resp reply) {
    return switch (name()) {
      case "SMEMBERS", "SINTER", "SUNION", "SDIFF", "HKEYS", "HVALS", "KEYS" -> reply.sorted(1);
      case "HGETALL" -> reply.sorted(2);
      case "XINFO", "XPENDING" -> withoutTimes(reply);
      default -> reply.items().size() == parts.size() ? relaxParts(reply) : reply;
    };
  }

  /** The log does not say whether a consumer has ever been active. */
  static Resp withoutTimes(Resp reply) {
    return Masks.fields(Masks.clockAndInternals(reply), Set.of("active-time", "inactive"), false);
  }

  private Resp relaxParts(Resp reply) {
    return new Resp(
        reply.type(),
        reply.text(),
        IntStream.range(0, parts.size()).mapToObj(i -> parts.get(i).relax(reply.get(i))).toList());
  }

  @Override
  public String toString() {
    return Arrays.stream(Wire.encode(words)).map(word -> Bytes.text(word, 40)).toList().toString();
  }
}
