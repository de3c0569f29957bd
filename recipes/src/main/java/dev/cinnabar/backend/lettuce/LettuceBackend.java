package dev.cinnabar.backend.lettuce;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cinnabar.backend.Backend;
import dev.cinnabar.backend.Feed;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.Reply;
import io.lettuce.core.AbstractRedisClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A remote store. This class hands each call to the {@link Loop}, and waits for its end. */
public final class LettuceBackend implements Backend {
  /** How many calls of a bulk are under way at once. Each such window has the whole timeout. */
  private static final int WINDOW = 1024;

  /** Opening also loads Lettuce and Netty, which a short timeout does not allow for. */
  private static final long LEAST_TIME_TO_OPEN = SECONDS.toNanos(10);

  /** Starts a call on the loop. */
  private interface Starter<T> {
    void start(T call, long deadline, Consumer<Reply> onEnd);
  }

  private final Loop loop;
  private final Router router;
  private final Combiner combiner;
  private final Waits waits = new Waits();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final Map<Thread, CompletableFuture<Feed>> opening = new ConcurrentHashMap<>();

  private LettuceBackend(Loop loop, Servers servers, String namespace) {
    this.loop = loop;
    router = new Router(loop, servers);
    combiner = new Combiner(router, namespace);
  }

  /** Throws {@link NotAppliedException} unless a primary answers. */
  public static Backend connect(
      Servers servers, String namespace, Duration timeout, @Nullable AbstractRedisClient client) {
    LettuceBackend backend = new LettuceBackend(new Loop(timeout, client), servers, namespace);
    Starter<Command> patiently =
        (ping, deadline, onEnd) ->
            backend.read(
                0, ping.words(), Math.max(deadline, System.nanoTime() + LEAST_TIME_TO_OPEN), onEnd);
    CinnabarException failure =
        backend.await(List.of(Command.of("PING")), patiently).get(0).failure().orElse(null);
    if (failure != null) {
      backend.close();
      throw new NotAppliedException(
          "Cannot open " + servers + ": " + Request.reason(failure), failure);
    }
    return backend;
  }

  @Override
  public Reply run(Call call) {
    if (isPlainRead(call)) {
      return await(List.of(call), this::start).get(0);
    }
    if (closed.get()) {
      throw Backend.closed();
    }
    CompletableFuture<Reply> reply = new CompletableFuture<>();
    combiner.add(call, System.nanoTime() + loop.timeoutNanos, reply::complete);
    return waits.join(reply);
  }

  @Override
  public List<Reply> runAll(List<Call> calls) {
    return calls.size() == 1 ? List.of(run(calls.get(0))) : inWindows(calls, this::start);
  }

  private void start(Call call, long deadline, Consumer<Reply> onEnd) {
    if (isPlainRead(call)) {
      read(call.slot(), call.asCommand(), deadline, onEnd);
    } else {
      combiner.add(call, deadline, onEnd);
    }
  }

  private static boolean isPlainRead(Call call) {
    return call.step().isCommand() && !call.step().writes();
  }

  private void read(int slot, byte[][] words, long deadline, Consumer<Reply> onEnd) {
    router.start(new Request(router, slot, words, Request.Retry.READ, deadline, onEnd));
  }

  @Override
  public List<Reply> send(List<Command> commands) {
    return send(commands, command -> router.topology.isCluster() ? command.slot() : 0);
  }

  @Override
  public List<Reply> sendTo(Place primary, List<Command> commands) {
    return send(commands, command -> primary.slot());
  }

  private List<Reply> send(List<Command> commands, ToIntFunction<Command> slotOf) {
    return inWindows(
        commands,
        (command, deadline, onEnd) -> {
          Request.Retry retry =
              commands.size() > 1 || command.isScript()
                  ? Request.Retry.NEVER
                  : Request.Retry.IF_REFUSED;
          int slot = slotOf.applyAsInt(command);
          router.start(new Request(router, slot, command.words(), retry, deadline, onEnd));
        });
  }

  @Override
  public List<Place> primaries() {
    CompletableFuture<List<Place>> places = new CompletableFuture<>();
    submit(() -> places.complete(router.topology.places()));
    return places.join();
  }

  @Override
  public List<Reply> logInAgain() {
    return askPrimaries(router.servers.auth());
  }

  @Override
  public List<Reply> askPrimaries(Command command) {
    return askPrimaries(command.words());
  }

  private List<Reply> askPrimaries(byte[][] words) {
    return await(
        primaries(), (place, deadline, onEnd) -> read(place.slot(), words, deadline, onEnd));
  }

  /** Stops after a window in which the store failed, so that an outage costs one timeout. */
  private <T> List<Reply> inWindows(List<T> calls, Starter<T> starter) {
    List<Reply> replies = new ArrayList<>(calls.size());
    while (replies.size() < calls.size()) {
      int from = replies.size();
      List<Reply> window =
          await(calls.subList(from, Math.min(calls.size(), from + WINDOW)), starter);
      replies.addAll(window);
      for (Reply reply : window) {
        CinnabarException failure = reply.failure().orElse(null);
        if (failure != null
            && !(failure instanceof RefusedException)
            && replies.size() < calls.size()) {
          Reply skipped =
              Reply.failed(
                  new NotAppliedException(
                      "The call was not sent, as one before it failed", failure));
          replies.addAll(Collections.nCopies(calls.size() - replies.size(), skipped));
        }
      }
    }
    return Collections.unmodifiableList(replies);
  }

  private <T> List<Reply> await(List<T> calls, Starter<T> starter) {
    long deadline = System.nanoTime() + loop.timeoutNanos;
    Gathering gathering = new Gathering(calls.size());
    submit(
        () -> {
          for (int i = 0; i < calls.size(); i++) {
            int index = i;
            try {
              starter.start(calls.get(i), deadline, reply -> gathering.put(index, reply));
            } catch (RuntimeException | Error e) {
              gathering.complete.completeExceptionally(e);
            }
          }
        });
    return waits.join(gathering.complete);
  }

  private static final class Gathering {
    final CompletableFuture<List<Reply>> complete = new CompletableFuture<>();
    private final Reply[] replies;
    private int count;

    Gathering(int size) {
      replies = new Reply[size];
    }

    void put(int index, Reply reply) {
      replies[index] = reply;
      if (++count == replies.length) {
        complete.complete(Arrays.asList(replies));
      }
    }
  }

  private void submit(Runnable task) {
    if (closed.get() || !loop.execute(task)) {
      throw Backend.closed();
    }
  }

  @Override
  public Feed openFeed() {
    CompletableFuture<Feed> feed = new CompletableFuture<>();
    opening.put(Thread.currentThread(), feed);
    try {
      submit(() -> LettuceFeed.open(router, feed));
      return feed.join();
    } catch (CompletionException e) {
      throw new NotAppliedException("Cannot subscribe at " + router.servers, e.getCause());
    } finally {
      opening.remove(Thread.currentThread());
    }
  }

  @Override
  public synchronized void close() {
    if (closed.compareAndSet(false, true)) {
      opening.values().forEach(feed -> feed.completeExceptionally(Backend.closed()));
      loop.close(router::close);
    }
  }
}
