package dev.cinnabar.engine.command.stream;

import dev.cinnabar.testing.Resp;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Blanks the parts of replies in which two servers may rightly differ. */
public final class Masks {
  private static final Resp MASKED = Resp.scalar('+', "masked");
  private static final Set<String> CLOCK_AND_INTERNALS =
      Set.of("seen-time", "active-time", "idle", "inactive", "radix-tree-nodes");

  private Masks() {}

  /** Blanks times, of which only "never" can be compared, and the size of Redis's radix tree. */
  public static Resp clockAndInternals(Resp reply) {
    return pendingTimes(fields(reply, CLOCK_AND_INTERNALS, true));
  }

  public static Resp fields(Resp reply, Set<String> names, boolean keepNever) {
    List<Resp> items = new ArrayList<>();
    String previous = "";
    for (Resp item : reply.items()) {
      boolean masked = names.contains(previous) && !(keepNever && item.text().equals("-1"));
      items.add(masked ? MASKED : fields(item, names, keepNever));
      previous = item.text();
    }
    return new Resp(reply.type(), reply.text(), items);
  }

  /** A pending entry is the one short array that ends in two integers: a time and a count. */
  private static Resp pendingTimes(Resp reply) {
    List<Resp> items = new ArrayList<>(reply.items().stream().map(Masks::pendingTimes).toList());
    int size = items.size();
    if (size >= 3 && items.get(size - 1).type() == ':' && items.get(size - 2).type() == ':') {
      items.set(size - 2, MASKED);
    }
    return new Resp(reply.type(), reply.text(), items);
  }
}
