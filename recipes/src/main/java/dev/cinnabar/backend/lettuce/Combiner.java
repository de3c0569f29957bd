package dev.cinnabar.backend.lettuce;

import dev.cinnabar.backend.Script;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.LuaSource;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Slots;
import dev.cinnabar.step.Step;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Applies each write once, however connections break, and makes that cheap by sharing the cost.
 *
 * <p><b>Promise.</b> After a cut, a client cannot tell whether its write ran. So the write stores
 * its reply in the same atomic step, and a repeat returns what is stored. The stored reply expires,
 * and so a write also carries a deadline, by the server's clock and earlier than that expiry, after
 * which it refuses to run. A copy that the network held back thus finds either the reply or the
 * deadline. A replica gets the write and its reply together, or neither.
 *
 * <p><b>Method.</b> The calls of one step, on Cluster also of one slot, queue in a {@link Lane}. A
 * lane has one {@link Batch} in flight, and what arrives meanwhile forms the next, so a lone call
 * waits for nothing and a crowd travels as one script. Since a lane's batches are numbered and go
 * one at a time, it needs only one key on the server, which holds the latest number and its
 * replies: an equal number is a repeat, and a lower one is a stray. Each call runs in a {@code
 * pcall}, so that its error is its own reply.
 *
 * <p><b>Cost.</b> A {@code GET}, a {@code TIME} and a {@code SET} for each batch, and one
 * short-lived key for each lane, whatever the load. A call that finds its lane busy waits for two
 * round trips, but it does not wake the loop.
 */
final class Combiner {
  private record Route(Step step, int slot, boolean awaitsReplica) {}

  private final Router router;
  private final String namespace;
  private final String client = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
  private final Map<Step, Script> scripts = new ConcurrentHashMap<>();
  private final Map<Route, Lane> lanes = new ConcurrentHashMap<>();
  private final AtomicInteger laneCount = new AtomicInteger();
  private final String calls = LuaSource.read(Combiner.class, "calls.lua");
  private final String read = LuaSource.read(Combiner.class, "read.lua");
  private final String write = LuaSource.read(Combiner.class, "write.lua");

  Combiner(Router router, String namespace) {
    this.router = router;
    this.namespace = namespace;
  }

  /** Any thread may add a call. */
  void add(Call call, long deadline, Consumer<Reply> onEnd) {
    int slot = router.topology.isCluster() ? call.slot() : 0;
    Route route = new Route(call.step(), slot, call.awaitsReplica());
    Lane lane = lanes.get(route);
    if (lane == null) {
      lane = lanes.computeIfAbsent(route, this::newLane);
    }
    lane.add(new Lane.Waiting(call, call.after(), deadline, onEnd));
  }

  private Lane newLane(Route route) {
    String record =
        namespace
            + ":replies:"
            + Slots.tag(route.slot())
            + ":"
            + client
            + "-"
            + laneCount.getAndIncrement();
    return new Lane(
        router, scripts.computeIfAbsent(route.step(), this::script), route.slot(), record);
  }

  private Script script(Step step) {
    String source =
        "local function step(keys, args)\n%s\nend\nlocal on_cluster = %s\n%s%s"
            .formatted(
                step.lua(), router.topology.isCluster(), calls, step.writes() ? write : read);
    return new Script(LuaSource.withBuiltIns(source), step.writes());
  }
}
