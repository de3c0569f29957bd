package dev.cinnabar.backend.lettuce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.backend.Script;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Reply;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** The calls that wait for one step in one slot, which leave in their order, a batch at a time. */
final class Lane {
  private static final int MAX_CALLS = 128;
  private static final int MAX_BYTES = 256 * 1024;

  /** A call, and its keys and arguments as they are sent. */
  record Waiting(Call call, byte[][] words, long deadline, Consumer<Reply> onEnd) {
    long bytes() {
      long bytes = 0;
      for (byte[] word : words) {
        bytes += word.length;
      }
      return bytes;
    }
  }

  final Router router;
  final Script script;
  final int slot;
  final byte[] recordKey;

  private final Deque<Waiting> queue = new ArrayDeque<>();
  private boolean busy;
  private long batches;
  private long recordExpiry;

  Lane(Router router, Script script, int slot, String recordKey) {
    this.router = router;
    this.script = script;
    this.slot = slot;
    this.recordKey = recordKey.getBytes(UTF_8);
  }

  void add(Waiting call) {
    queue.add(call);
    if (!busy) {
      busy = true;
      departSoon();
    }
  }

  /** Calls that are already on their way to the loop get in first. */
  private void departSoon() {
    if (!router.loop.execute(this::depart)) {
      depart();
    }
  }

  private void depart() {
    dropExpired();
    List<Waiting> calls = new ArrayList<>();
    long bytes = 0;
    while (!queue.isEmpty() && calls.size() < MAX_CALLS && bytes < MAX_BYTES) {
      Waiting call = queue.remove();
      calls.add(call);
      bytes += call.bytes();
    }
    busy = !calls.isEmpty();
    if (busy) {
      router.start(new Batch(this, ++batches, calls, replies -> arrived(calls, replies)));
    }
  }

  /** A batch has its oldest call's deadline, and one about to pass would leave all in doubt. */
  private void dropExpired() {
    long soon = System.nanoTime() + router.loop.timeoutNanos / 10;
    while (!queue.isEmpty() && queue.element().deadline() - soon < 0) {
      String message =
          "The call was not run by "
              + router.servers
              + ": its turn did not come within the timeout";
      queue.remove().onEnd().accept(Reply.failed(new NotAppliedException(message, null)));
    }
  }

  /** A failure is that of all the calls, and any other reply but a list is the first call's. */
  private void arrived(List<Waiting> calls, Reply replies) {
    boolean failed = replies.failure().isPresent();
    boolean listed = !failed && replies.isList();
    int answered = failed ? calls.size() : listed ? replies.size() : 1;
    for (int i = calls.size() - 1; i >= answered; i--) {
      queue.addFirst(calls.get(i));
    }
    for (int i = 0; i < answered; i++) {
      calls.get(i).onEnd().accept(listed ? replies.get(i) : replies);
    }
    busy = !queue.isEmpty();
    if (busy) {
      departSoon();
    }
  }

  /** The record must outlive every deadline that the lane has ever sent. */
  long recordExpiryFor(long deadlineMillis) {
    recordExpiry =
        Math.max(recordExpiry, deadlineMillis + NANOSECONDS.toMillis(router.loop.timeoutNanos));
    return recordExpiry;
  }
}
