package dev.cinnabar.engine.command;

import dev.cinnabar.engine.dispatch.Arguments;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Handler;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.Kind;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * The arguments {@code numkeys key... WHERE [COUNT n]} of {@code LMPOP}, {@code ZMPOP} and their
 * blocking forms, whose timeout is checked after these.
 *
 * @param fromFront whether {@code WHERE} names the front: {@code LEFT} or {@code MIN}
 */
public record MultiPop(List<byte[]> keys, boolean fromFront, long count) {
  /** Reads all the remaining arguments, given the words for the two ends. */
  private static MultiPop read(Arguments args, String front, String back) {
    long keyCount = args.nextLong(1, Long.MAX_VALUE, "numkeys should be greater than 0");
    List<byte[]> keys = args.next((int) Math.min(keyCount, Integer.MAX_VALUE));
    boolean fromFront = args.take(front);
    if (!fromFront && !args.take(back)) {
      throw Errors.syntax();
    }
    long count =
        args.take("count", 1)
            ? args.nextLong(1, Long.MAX_VALUE, "count should be greater than 0")
            : 1;
    args.expectEnd();
    return new MultiPop(keys, fromFront, count);
  }

  /** A handler, given what pops from the first key that has anything and says whether one had. */
  public static Handler handler(String front, String back, BiPredicate<Call, MultiPop> pop) {
    return call -> {
      if (!pop.test(call, read(call, front, back))) {
        call.reply().nilArray();
      }
    };
  }

  public static Handler blockingHandler(
      String front, String back, Kind kind, BiPredicate<Call, MultiPop> pop) {
    return call -> {
      call.seek(2);
      MultiPop request = read(call, front, back);
      call.seek(1);
      long deadline = call.nextTimeoutSeconds();
      if (!pop.test(call, request)) {
        call.block(request.keys(), kind, deadline);
      }
    };
  }
}
