package dev.cinnabar.backend.lettuce;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cinnabar.backend.Script;
import dev.cinnabar.backend.lettuce.Servers.Address;
import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Slots;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One command's way to its primary: through redirections, errors that mean "not now" and cuts,
 * until it is answered or its deadline comes. It keeps track of whether a write may have run, which
 * decides how it fails.
 */
class Request {
  /** When a command may be sent again. A redirection is always followed. */
  enum Retry {
    /** It changes nothing. */
    READ,
    /** It writes, but the server knows a repeat when it sees one. */
    RECORDED,
    /** Only after an error that shows that it did not run. */
    IF_REFUSED,
    /** Not at all: it would overtake its neighbours, or its errors may follow writes. */
    NEVER
  }

  private static final byte[][] ASKING = Command.encode("ASKING");
  private static final Pattern REDIRECTION =
      Pattern.compile("(MOVED|ASK) (\\d{1,5}) \\[?(\\S*?)]?:(\\d{1,5})");
  private static final long FIRST_PAUSE = MILLISECONDS.toNanos(1);
  private static final long LONGEST_PAUSE = MILLISECONDS.toNanos(100);

  final Router router;
  final long deadline;

  private final int slot;
  private final byte[][] words;
  private final Retry retry;
  private final Consumer<Reply> onEnd;
  private EngineClock.Alarm timer = () -> {};
  private @Nullable Throwable trouble;
  private long pause;
  private long lastContact;
  private boolean inFlight;
  private boolean inDoubt;
  private boolean ended;

  Request(
      Router router, int slot, byte[][] words, Retry retry, long deadline, Consumer<Reply> onEnd) {
    this.router = router;
    this.slot = slot;
    this.words = words;
    this.retry = retry;
    this.deadline = deadline;
    this.onEnd = onEnd;
  }

  final void start() {
    timer = router.loop.schedule(deadline - System.nanoTime(), this::timeOut);
    route();
  }

  private void route() {
    Address primary = router.topology.primaryOf(slot);
    if (primary == null) {
      unreachable(null, null);
    } else {
      sendTo(primary, false);
    }
  }

  private void sendTo(Address address, boolean asking) {
    if (!ended) {
      open(
          address,
          (node, connection) -> {
            if (!ended) {
              if (asking) {
                connection.send(ASKING, ok -> {});
              }
              inFlight = true;
              connection.send(
                  wordsFor(node), reply -> answered(address, node, connection, reply), this::cut);
            }
          },
          cause -> unreachable(address, cause));
    }
  }

  /** Finds the connection to use. */
  void open(
      Address address, BiConsumer<Node, Connection> onOpen, Consumer<Throwable> onUnreachable) {
    Node node = router.topology.node(address, false);
    node.whenOpen(connection -> onOpen.accept(node, connection), onUnreachable);
  }

  /** The command, as it is to be sent to a node now. */
  byte[][] wordsFor(Node node) {
    return words;
  }

  /** Takes a reply that is neither a redirection nor "not now". */
  void accept(Node node, Connection connection, Reply reply) {
    end(reply);
  }

  private void answered(Address from, Node node, Connection connection, Reply reply) {
    inFlight = false;
    if (ended) {
      return;
    }
    switch (Script.errorCode(reply)) {
      case "MOVED", "ASK" -> follow(from, reply);
      case "READONLY", "MASTERDOWN" -> {
        connection.retire();
        router.topology.doubt(() -> {});
        notNow(reply);
      }
      case "TRYAGAIN", "LOADING", "CLUSTERDOWN", "BUSY" -> notNow(reply);
      default -> accept(node, connection, reply);
    }
  }

  private void follow(Address from, Reply error) {
    CinnabarException refusal = error.failure().orElseThrow();
    Matcher parts = REDIRECTION.matcher(refusal.getMessage());
    if (!router.topology.isCluster() || !parts.matches()) {
      end(error);
      return;
    }
    Address to = from.peer(parts.group(3), Integer.parseInt(parts.group(4)));
    boolean asking = parts.group(1).equals("ASK");
    if (!asking) {
      router.topology.moved(Integer.parseInt(parts.group(2)) % Slots.COUNT, to);
    }
    after(refusal, () -> sendTo(to, asking));
  }

  private void notNow(Reply error) {
    if (retry == Retry.NEVER) {
      end(error);
    } else {
      again(error.failure().orElseThrow());
    }
  }

  /** The command may have run. */
  final void cut(Throwable cause) {
    inFlight = false;
    inDoubt = retry != Retry.READ;
    lastContact = System.nanoTime();
    if (retry == Retry.READ || retry == Retry.RECORDED) {
      again(cause);
    } else {
      giveUp(cause);
    }
  }

  /** Fails promptly, unless the primary has changed or a short wait may settle a doubt. */
  private void unreachable(@Nullable Address tried, @Nullable Throwable failure) {
    router.topology.doubt(
        () -> {
          Address primary = router.topology.primaryOf(slot);
          Throwable cause = failure == null ? router.topology.lastFailure() : failure;
          boolean changed = primary != null && !primary.equals(tried);
          if (changed
              || (inDoubt && System.nanoTime() - lastContact < router.loop.timeoutNanos / 10)) {
            again(cause);
          } else {
            giveUp(cause);
          }
        });
  }

  final void again(Throwable cause) {
    after(cause, this::route);
  }

  /** The first retry comes at once, and later ones after growing pauses. */
  private void after(Throwable cause, Runnable attempt) {
    trouble = cause;
    if (!ended) {
      router.loop.schedule(pause, attempt);
      pause = Math.min(Math.max(FIRST_PAUSE, pause * 2), LONGEST_PAUSE);
    }
  }

  final boolean isInDoubt() {
    return inDoubt;
  }

  /** From now on, no failure may say that the write was not applied. */
  final void markApplied() {
    inDoubt = true;
  }

  final boolean hasEnded() {
    return ended;
  }

  private void timeOut() {
    String last = trouble == null ? "" : ", after: " + reason(trouble);
    giveUp(new TimeoutException("No answer within the timeout" + last));
  }

  final void giveUp(Throwable cause) {
    String what = router.servers + ": " + reason(cause);
    boolean mayHaveRun = inDoubt || (inFlight && retry != Retry.READ);
    finish(
        Reply.failed(
            mayHaveRun
                ? new OutcomeUnknownException(
                    "The write may or may not have been applied by " + what, cause)
                : new NotAppliedException("The call was not run by " + what, cause)));
  }

  static String reason(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause != null
        ? reason(cause)
        : Objects.toString(failure.getMessage(), failure.toString());
  }

  /** A refusal of a repeat says nothing of the attempt before it. */
  final void end(Reply reply) {
    if (inDoubt && reply.failure().isPresent()) {
      giveUp(reply.failure().orElseThrow());
    } else {
      finish(reply);
    }
  }

  private void finish(Reply reply) {
    if (!ended) {
      ended = true;
      timer.cancel();
      router.ended(this);
      onEnd.accept(reply);
    }
  }
}
