package dev.cinnabar.engine.rdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;

/** Data of every type, in small and large form, that any server makes alike. */
final class Sample {
  static final long FAR_FUTURE = 4_102_444_800_000L;

  /** One of each width in which the compact forms keep an integer, and some that only look so. */
  private static final String NUMBERS =
      "0 12 13 127 128 -1 -128 -129 4095 4096 -4096 -4097 32767 32768 -32769 8388607 8388608"
          + " -8388609 2147483647 2147483648 -2147483648 -2147483649 9223372036854775807"
          + " -9223372036854775808 9223372036854775808 007 -0 +1";

  private final Wire wire;

  private Sample(Wire wire) {
    this.wire = wire;
  }

  /**
   * Makes a fixture. The arguments are the file to write, the RDB version that the server writes,
   * the server's program, and its flags.
   */
  public static void main(String[] args) {
    Path file = Path.of(args[0]).toAbsolutePath();
    List<String> flags = new ArrayList<>(Arrays.asList(args).subList(3, args.length));
    flags.addAll(List.of("--dir", "" + file.getParent(), "--dbfilename", "" + file.getFileName()));
    try (ServerProcess server =
            ServerProcess.start(List.of(args[2]), flags.toArray(String[]::new));
        Wire wire = server.connect()) {
      fill(wire, Integer.parseInt(args[1]));
      assertThat(wire.run("SAVE")).isEqualTo("+OK");
    }
  }

  /** Adds what an RDB of this version can hold. */
  static void fill(Wire wire, int version) {
    Sample sample = new Sample(wire);
    sample.strings();
    sample.collections("small", 5);
    sample.collections("large", 520);
    sample.oddCollections();
    sample.streams();
    sample.run("SELECT 3\nSET elsewhere 1\nSELECT 0");
    if (version >= 10) {
      sample.call("FUNCTION", "LOAD", "REPLACE", library("sample", "answer"));
    }
    if (version >= 12) {
      sample.expiringHash("small", 5);
      sample.expiringHash("large", 520);
    }
  }

  /** Adds values that span the buffers and the compressor's pieces. */
  static void fillHuge(Wire wire) {
    Sample sample = new Sample(wire);
    byte[] noise = new byte[1_100_000];
    new Random(1).nextBytes(noise);
    String text = HexFormat.of().formatHex(noise, 0, 3000).repeat(400);
    sample.call("MSET", "noise", noise, "text", text, "medium", text.substring(0, 70_000));
    sample.call("RPUSH", "list:huge", "a", text, "b");
    sample.call("XADD", "stream:huge", "1-1", "f", text.substring(0, 2_097_146));
    sample.add("XADD stream:wide 1-1", 33_000, i -> "f" + i + " v");
    sample.collections("huge", 6_000);
  }

  static String library(String name, String function) {
    return "#!lua name=%s\nredis.register_function('%s', function() return 42 end)"
        .formatted(name, function);
  }

  private void strings() {
    call("MSET", "", "", "binary\0\377", "\0\r\n\377", "repetitive", "abc".repeat(100));
    for (Object number : Wire.words(NUMBERS)) {
      call("SET", number, number);
    }
    run("SET expiring 1\nPEXPIREAT expiring " + FAR_FUTURE + "\nPFADD visitors a b c");
  }

  private void collections(String size, int count) {
    add("RPUSH list:" + size, count, i -> "element-number-" + i);
    add("SADD set:" + size, count, i -> "m" + i);
    add("SADD integers:" + size, count, i -> "" + (i - 2));
    add("HSET hash:" + size, count, i -> "f" + i + " " + i);
    add("ZADD zset:" + size, count, i -> (i % 7 - 2) / 4.0 + " m" + i);
    call("PEXPIREAT", "hash:" + size, FAR_FUTURE + count);
  }

  private void oddCollections() {
    run("RPUSH list:numbers " + NUMBERS + "\nSADD set:numbers " + NUMBERS);
    run("SADD integers:32 -70000 1\nSADD integers:64 -9223372036854775808 5000000000");
    run("ZADD zset:scores -inf a inf b 0.1 c 1e300 d 5e-324 e 9007199254740993 f -3 7");
    for (int length : new int[] {0, 63, 64, 125, 126, 254, 4095, 4096, 16_378}) {
      call("RPUSH", "list:lengths", "x".repeat(length));
    }
  }

  private void expiringHash(String size, int count) {
    String key = "expiring-hash:" + size;
    add("HSET " + key, count, i -> "f" + i + " " + i);
    call("HPEXPIREAT", key, FAR_FUTURE, "FIELDS", 2, "f1", "f2");
    call("HPEXPIREAT", key, FAR_FUTURE + 5_000_000_000L, "FIELDS", 1, "f4");
  }

  private void streams() {
    for (int i = 1; i <= 230; i++) {
      call("XADD", "stream:large", i / 3 + "-" + i % 3, i % 50 == 0 ? "odd" : "n", i);
    }
    run(
        """
        XTRIM stream:large MAXLEN 225
        XADD stream:emptied 5-5 a b
        XDEL stream:emptied 5-5
        XGROUP CREATE stream:new g $ MKSTREAM
        XADD stream:small 1-9 a 1 b 2
        XADD stream:small 2-0 a 3 b 4
        XADD stream:small 3-0 c 5
        XADD stream:small 18446744073709551615-18446744073709551614 a 6 a 7
        XGROUP CREATE stream:small idle $
        XGROUP CREATE stream:small busy 0
        XGROUP CREATECONSUMER stream:small busy lazy
        XREADGROUP GROUP busy ann COUNT 3 STREAMS stream:small >
        XCLAIM stream:small busy ann 0 1-9 3-0 TIME 1000 RETRYCOUNT 70000
        XCLAIM stream:small busy bob 0 2-0 TIME 2000
        XDEL stream:small 2-0""");
  }

  private void add(String start, int count, IntFunction<String> element) {
    StringBuilder line = new StringBuilder(start);
    for (int i = 0; i < count; i++) {
      line.append(' ').append(element.apply(i));
    }
    run(line.toString());
  }

  private void run(String lines) {
    lines.lines().forEach(line -> call(Wire.words(line)));
  }

  private void call(Object... command) {
    Resp reply = wire.call(command);
    assertThat(reply.isError()).as("%s gave %s", command[0], reply).isFalse();
  }
}
