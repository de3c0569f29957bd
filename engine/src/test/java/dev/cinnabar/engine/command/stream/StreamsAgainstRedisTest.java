package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Wire;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StreamsAgainstRedisTest {
  private static final int SEEDS = Integer.getInteger("seeds", 4);
  private static final String MAX = "18446744073709551615";

  private static void compare(Twins twins, String lines) {
    lines
        .replace("MAX_PART", MAX)
        .lines()
        .forEach(line -> twins.sameAfter(Masks::clockAndInternals, Wire.words(line)));
  }

  @InBothProtocols
  void idsAreReadAndGeneratedAlike(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      compare(
          twins,
          """
          XADD s 0-0 a 1
          XADD s 0 a 1
          XADD s 0-* a 1
          XADD s 0-* a 1
          XADD s 0-2 a 1
          XADD s 007-+08 a 1
          XADD s 6-* a 1
          XADD s 8-MAX_PART a 1
          XADD s 9223372036854775808 a 1
          XADD s * a 1
          XADD s MAX_PART-18446744073709551614 a 1
          XADD s * a 1
          XADD s * a 1
          XADD s 1-1 a 1
          XRANGE s - +
          XREVRANGE s + -
          XRANGE s (MAX_PART-MAX_PART +
          XRANGE s - (0-0
          XRANGE s (0-1 (8
          XRANGE s + -
          XREAD STREAMS s MAX_PART-MAX_PART
          XREAD STREAMS s MAX_PART""");
      String ids =
          "|-|+|*|$|>|(|(-|(+|1-|-1|1--1|1--01|1--0|1-*|*-1|-*|1-1-*|1-1-1|a|1.5| 1|1 |1-\t2|++1"
              + "|18446744073709551616|1-18446744073709551620|36893488147419103232|"
              + "0".repeat(126)
              + "5|"
              + "0".repeat(127)
              + "5";
      for (String id : ids.split("\\|", -1)) {
        compare(twins, "DEL t\nXADD t 0-1 a 1");
        twins.same("XADD", "t", id.equals("*") ? "3" : id, "a", "1");
        twins.same("XRANGE", "t", id, "+");
        twins.same("XRANGE", "t", "-", id);
        twins.same("XDEL", "t", id);
      }
    }
  }

  @InBothProtocols
  void badArgumentsToEntryCommandsGetTheSameErrors(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      compare(twins, "SET text x\nXADD s 5 a 1\nXADD s 6 a 1\nXADD s 7 a 1\nXDEL s 7");
      for (String key : List.of("s", "none", "text")) {
        compare(
            twins,
            """
            XADD KEY 9 a 1 b
            XADD KEY NOMKSTREAM MAXLEN 1
            XADD KEY NOMKSTREAM NOMKSTREAM MAXLEN
            XADD KEY NOMKSTREAM 1 a 1
            XADD KEY MAXLEN 1 *
            XADD KEY MAXLEN -1 * a 1
            XADD KEY MAXLEN x * a 1
            XADD KEY MAXLEN ~ * a 1
            XADD KEY MAXLEN 1 MINID 1 * a 1
            XADD KEY MINID - * a 1
            XADD KEY LIMIT 1 * a 1
            XADD KEY LIMIT 0 * a 1
            XADD KEY MAXLEN 1 LIMIT 1 * a 1
            XADD KEY MAXLEN ~ 1 LIMIT -1 * a 1
            XTRIM KEY MAXLEN ~
            XTRIM KEY MAXLEN = ~ 1
            XTRIM KEY MAXLEN 9 x
            XTRIM KEY MAXLEN 9 MAXLEN 9
            XTRIM KEY LIMIT 0
            XTRIM KEY LIMIT 1
            XTRIM KEY limit 5 maxlen ~ 9
            XDEL KEY 5 x
            XLEN KEY
            XRANGE KEY x +
            XRANGE KEY - + COUNT
            XRANGE KEY - + COUNT x
            XRANGE KEY - + COUNT -1
            XREVRANGE KEY + - COUNT 0 COUNT 1
            XSETID KEY x
            XSETID KEY 9 ENTRIESADDED
            XSETID KEY 9 ENTRIESADDED -1
            XSETID KEY 9 ENTRIESADDED 1
            XSETID KEY 9 MAXDELETEDID 10
            XSETID KEY 9 ENTRIESADDED 20 MAXDELETEDID 1
            XSETID KEY 5
            XREAD COUNT 1 STREAMS
            XREAD COUNT x STREAMS KEY 0
            XREAD COUNT -1 STREAMS KEY 0
            XREAD BLOCK x STREAMS KEY 0
            XREAD BLOCK -1 STREAMS KEY 0
            XREAD BLOCK 1 STREAMS KEY $
            XREAD NOACK STREAMS KEY 0
            XREAD GROUP g c STREAMS KEY 0
            XREAD STREAMS KEY >
            XREAD STREAMS KEY -
            XINFO STREAM KEY
            XINFO STREAM KEY x
            XINFO STREAM KEY FULL COUNT
            XINFO STREAM KEY FULL LIMIT 1
            XINFO STREAM KEY FULL COUNT x
            XINFO STREAM KEY FULL COUNT -1
            XINFO GROUPS KEY
            XINFO CONSUMERS KEY g"""
                .replace("KEY", key));
      }
    }
  }

  @InBothProtocols
  void badArgumentsToGroupCommandsGetTheSameErrors(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      compare(twins, "SET text x\nXADD s 5 a 1\nXADD s 6 a 1\nXGROUP CREATE s g 0");
      compare(twins, "XREADGROUP GROUP g c STREAMS s >");
      for (String target : List.of("s g", "s other", "none g", "text g")) {
        compare(
            twins,
            """
            XGROUP CREATE TARGET x
            XGROUP CREATE TARGET - MKSTREAM
            XGROUP CREATE TARGET 0 x
            XGROUP CREATE TARGET 0 ENTRIESREAD -2
            XGROUP CREATE TARGET 0 ENTRIESREAD 1 ENTRIESREAD 1
            XGROUP SETID TARGET x
            XGROUP SETID TARGET +
            XGROUP SETID TARGET 0 MKSTREAM
            XGROUP SETID TARGET 0 ENTRIESREAD 1 ENTRIESREAD 1
            XGROUP SETID TARGET - ENTRIESREAD -1
            XGROUP CREATECONSUMER TARGET c
            XGROUP DELCONSUMER TARGET nobody
            XACK TARGET 5 x
            XPENDING TARGET
            XPENDING TARGET - +
            XPENDING TARGET - + x
            XPENDING TARGET - + -1
            XPENDING TARGET x + 1
            XPENDING TARGET - + 5 nobody
            XPENDING TARGET - + 5 c extra
            XPENDING TARGET IDLE 0 - +
            XPENDING TARGET IDLE x - +
            XPENDING TARGET IDLE -5 - + 5 c
            XPENDING TARGET IDLE 9999999 - + 5
            XPENDING TARGET IDLE 0 - + 5 c extra
            XCLAIM TARGET c x 5
            XCLAIM TARGET c 0 x
            XCLAIM TARGET c 0 JUSTID 5
            XCLAIM TARGET c 0 5 IDLE
            XCLAIM TARGET c 0 5 IDLE x
            XCLAIM TARGET c 0 5 TIME x
            XCLAIM TARGET c 0 5 RETRYCOUNT x
            XCLAIM TARGET c 0 5 LASTID x
            XCLAIM TARGET c -1 5 5 TIME 1 RETRYCOUNT -1
            XAUTOCLAIM TARGET c x 0
            XAUTOCLAIM TARGET c 0 x
            XAUTOCLAIM TARGET c 0 0 COUNT 0
            XAUTOCLAIM TARGET c 0 0 COUNT 576460752303423488
            XAUTOCLAIM TARGET c 0 0 COUNT
            XAUTOCLAIM TARGET c 9999999 0"""
                .replace("TARGET", target));
      }
      compare(
          twins,
          """
          XREADGROUP COUNT 1 NOACK STREAMS s >
          XREADGROUP GROUP g c STREAMS s $
          XREADGROUP GROUP g c STREAMS s none > >
          XREADGROUP GROUP g c STREAMS text >
          XREADGROUP GROUP g c STREAMS s MAX_PART-MAX_PART
          COMMAND GETKEYS XREADGROUP GROUP g streams COUNT 1 STREAMS a b > >
          XGROUP DESTROY none g""");
      if (Twins.REDIS_IS_CURRENT) {
        // Redis 7.0 words these otherwise, has no "+", and lets XSETID go below a deleted id.
        compare(
            twins,
            """
            XREAD STREAMS s t 0
            XADD s 8-MAX_PART a 1
            XADD s 8-* a 1
            XDEL s 8-MAX_PART
            XSETID s 7
            XREAD STREAMS s none + +
            XGROUP CREATE empty g 0 MKSTREAM
            XREAD STREAMS empty +
            XREADGROUP GROUP g c STREAMS s t >
            XREADGROUP GROUP g c STREAMS s +""");
      }
    }
  }

  @InBothProtocols
  void randomCommandsAgreeWhereverBlocksEnd(int protocol) {
    int[][] entriesAndBytes = {{100, 4096}, {3, 4096}, {0, 150}, {7, 300}};
    for (int seed = 0; seed < SEEDS; seed++) {
      try (Twins twins = new Twins(protocol)) {
        twins.configure("stream-node-max-entries", entriesAndBytes[seed % 4][0]);
        twins.configure("stream-node-max-bytes", entriesAndBytes[seed % 4][1]);
        RandomCommands commands = new RandomCommands(seed * 2L + protocol, Twins.REDIS_IS_CURRENT);
        for (int i = 0; i < 2000; i++) {
          compare(twins, commands.next());
        }
      }
    }
  }

  @Test
  void blocksOfTheDefaultSizeEndWhereRedisNodesDo() {
    Random random = new Random(1);
    try (Twins twins = new Twins(2)) {
      for (int i = 1; i <= 1500; i++) {
        String value = "x".repeat(random.nextInt(i % 200 == 0 ? 9000 : 1 + i / 10));
        twins.same("XADD", "s", i * 97 + "-" + random.nextInt(5000), "f", value, i % 9 / 8, i * i);
      }
      for (int length = 1500; length >= 0; length -= 20) {
        twins.same("XTRIM", "s", "MAXLEN", "~", length);
      }
    }
  }
}
