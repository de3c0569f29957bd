package dev.cinnabar.engine.command.stream;

import java.util.Random;

/** A seeded sequence of stream commands on two keys, whose ids stay near the newest. */
public final class RandomCommands {
  private final Random random;
  private final boolean sinceRedis72;
  private long millis = 1;

  /**
   * @param sinceRedis72 false to leave out what Redis 7.0 does otherwise: it lacks {@code +} and
   *     active times, makes a consumer only once it gets something, and lets XSETID go below a
   *     deleted id
   */
  public RandomCommands(long seed, boolean sinceRedis72) {
    random = new Random(seed);
    this.sinceRedis72 = sinceRedis72;
  }

  public String next() {
    return switch (random.nextInt(10)) {
      case 0, 1, 2, 3 -> add();
      case 4 -> removal();
      case 5 -> read();
      case 6, 7 -> delivery();
      case 8 -> administration();
      default -> inspection();
    };
  }

  private String add() {
    millis += random.nextInt(3) == 0 ? random.nextInt(3) : 0;
    String id = random.nextInt(8) == 0 ? id() : millis + "-*";
    String options = rarely(" NOMKSTREAM") + rarely(" " + trim());
    String fields = oneOf("a %s", "a %s", "a %s", "b %s", "a %s 7 x", "%s 1");
    return "XADD " + key() + options + " " + id + " " + fields.formatted(value());
  }

  private String value() {
    return random.nextBoolean()
        ? Long.toString(random.nextLong() >> random.nextInt(64))
        : "v".repeat(1 + random.nextInt(random.nextInt(10) == 0 ? 300 : 10));
  }

  private String trim() {
    String precision = oneOf(" ", " = ", " ~ ", " ~ ");
    String limit = precision.contains("~") ? oneOf("", " LIMIT " + random.nextInt(9)) : "";
    return random.nextBoolean()
        ? "MAXLEN" + precision + random.nextInt(40) + limit
        : "MINID" + precision + id() + limit;
  }

  private String removal() {
    return switch (random.nextInt(30)) {
      case 0 -> "DEL " + key();
      case 1 -> "XSETID " + key() + " " + millis + "-9" + oneOf("", " ENTRIESADDED " + millis * 2);
      case 2 ->
          "XSETID "
              + key()
              + " "
              + (sinceRedis72 ? id() : millis + "-9")
              + rarely(" MAXDELETEDID " + id());
      case 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 -> "XTRIM " + key() + " " + trim();
      default -> "XDEL " + key() + ids();
    };
  }

  private String read() {
    String position = oneOf(id(), "0", "$", sinceRedis72 ? "+" : "0");
    return oneOf(
        "XRANGE %s %s %s%s".formatted(key(), bound("-"), bound("+"), count()),
        "XREVRANGE %s %s %s%s".formatted(key(), bound("+"), bound("-"), count()),
        "XREAD%s STREAMS %s %s %s %s".formatted(count(), key(), key(), position, id()));
  }

  private String delivery() {
    String reader = "XREADGROUP GROUP " + group() + " " + consumer() + count() + rarely(" NOACK");
    String claimant =
        "%s %s %s %s".formatted(key(), group(), consumer(), oneOf("0", "0", "9999999"));
    String options = rarely(" FORCE") + rarely(" RETRYCOUNT 7") + rarely(" LASTID " + id());
    return oneOf(
        reader + " STREAMS " + key() + " >",
        reader + " STREAMS " + key() + " >",
        reader + " STREAMS %s %s %s >".formatted(key(), key(), oneOf(">", "0", id())),
        "XACK " + key() + " " + group() + ids(),
        "XCLAIM " + claimant + ids() + options + oneOf("", " JUSTID"),
        "XAUTOCLAIM " + claimant + " " + bound("-") + count() + oneOf("", " JUSTID"));
  }

  private String administration() {
    String target = key() + " " + group() + " ";
    String position = oneOf("0", "$", id()) + rarely(" ENTRIESREAD " + random.nextInt(20));
    return switch (random.nextInt(12)) {
      case 0 -> "XGROUP DESTROY " + target.strip();
      case 1, 2 -> "XGROUP DELCONSUMER " + target + consumer();
      case 3, 4, 5 -> "XGROUP SETID " + target + position;
      case 6 -> sinceRedis72 ? "XGROUP CREATECONSUMER " + target + consumer() : "XLEN " + key();
      default -> "XGROUP CREATE " + target + position + oneOf("", " MKSTREAM");
    };
  }

  private String inspection() {
    String pending = "XPENDING " + key() + " " + group();
    if (sinceRedis72 && random.nextBoolean()) {
      return oneOf(
          "XINFO STREAM " + key() + " FULL" + count(),
          "XINFO GROUPS " + key(),
          "XINFO GROUPS " + key(),
          "XINFO CONSUMERS " + key() + " " + group());
    }
    return oneOf(
        "XINFO STREAM " + key(),
        pending,
        "%s %s %s 9%s".formatted(pending, bound("-"), bound("+"), oneOf("", " " + consumer())));
  }

  private String key() {
    return oneOf("s", "s", "s", "t");
  }

  private String group() {
    return oneOf("g", "g", "h");
  }

  private String consumer() {
    return oneOf("ann", "bob", "an");
  }

  private String id() {
    return Math.max(0, millis + 1 - random.nextInt(12)) + oneOf("", "-0", "-1", "-2", "-3");
  }

  private String ids() {
    return " " + id() + " " + id() + oneOf("", " " + id());
  }

  private String bound(String open) {
    return oneOf(open, id(), "(" + id());
  }

  private String count() {
    return oneOf("", " COUNT " + random.nextInt(6));
  }

  private String rarely(String text) {
    return random.nextInt(6) == 0 ? text : "";
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
