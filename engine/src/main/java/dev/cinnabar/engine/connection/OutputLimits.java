package dev.cinnabar.engine.connection;

import dev.cinnabar.engine.config.Format;
import java.util.Locale;

/** The value of {@code client-output-buffer-limit}. A limit of zero is none. */
record OutputLimits(Limit normal, Limit replica, Limit subscriber) {
  record Limit(long hardBytes, long softBytes, long softSeconds) {
    @Override
    public String toString() {
      return hardBytes + " " + softBytes + " " + softSeconds;
    }
  }

  static final OutputLimits DEFAULT =
      new OutputLimits(
          new Limit(0, 0, 0), new Limit(256 << 20, 64 << 20, 60), new Limit(32 << 20, 8 << 20, 60));

  static final Format<OutputLimits> FORMAT =
      new Format<>() {
        @Override
        public OutputLimits parse(String text, OutputLimits present) {
          String[] words = text.strip().split("\\s+", -1);
          if (words.length % 4 != 0) {
            throw new IllegalArgumentException(
                "Wrong number of arguments in buffer limit configuration.");
          }
          OutputLimits limits = present;
          for (int i = 0; i < words.length; i += 4) {
            limits = limits.with(words[i], parseLimit(words[i + 1], words[i + 2], words[i + 3]));
          }
          return limits;
        }

        @Override
        public String print(OutputLimits limits) {
          return "normal %s slave %s pubsub %s"
              .formatted(limits.normal, limits.replica, limits.subscriber);
        }
      };

  private OutputLimits with(String clientClass, Limit limit) {
    return switch (clientClass.toLowerCase(Locale.ROOT)) {
      case "normal" -> new OutputLimits(limit, replica, subscriber);
      case "replica", "slave" -> new OutputLimits(normal, limit, subscriber);
      case "pubsub" -> new OutputLimits(normal, replica, limit);
      default ->
          throw new IllegalArgumentException(
              "Invalid client class specified in buffer limit configuration.");
    };
  }

  private static Limit parseLimit(String hard, String soft, String seconds) {
    Format<Long> bytes = Format.bytes(0, Long.MAX_VALUE);
    try {
      return new Limit(
          bytes.parse(hard, 0L),
          bytes.parse(soft, 0L),
          Format.integer(0, Integer.MAX_VALUE).parse(seconds, 0L));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Error in hard, soft or soft_seconds setting in buffer limit configuration.", e);
    }
  }
}
