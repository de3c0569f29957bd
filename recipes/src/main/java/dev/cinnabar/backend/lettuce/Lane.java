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

/**
 * The calls that wait for one step in one slot, which leave in their order, a batch at a time.
 *
 * <p>A crowd that travelled as one batch would have the server idle while its threads are woken,
 * and the client idle while the server works. So a batch leaves before the callers of the one
 * before it are woken, and takes only half of the crowd, unless the network is what takes the time.
 */
final class Lane {
  private static final int MAX_CALLS = 128;
  private static final int MAX_BYTES = 256 * 1024;

  /** Smaller halves would cost more in scripts and system calls than they save. */
  private static final int LEAST_HALF = 8;

  /** About what it takes to wake a caller and get its next call. */
  private static final long NANOS_PER_CALLER = 5_000;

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

  // Guarded by the queue. All else belongs to the loop.
  private final Deque<Waiting> queue = new ArrayDeque<>();
  private boolean busy;

  private long batches;
  private long recordExpiry;
  private long quickestTrip = Long.MAX_VALUE;

  Lane(Router router, Script script, int slot, String recordKey) {
    this.router = router;
    this.script = script;
    this.slot = slot;
    this.recordKey = recordKey.getBytes(UTF_8);
  }

  /** Any thread may add a call. It wakes the loop only if the lane is idle. */
  void add(Waiting call) {
    synchronized (queue) {
      queue.add(call);
      if (busy) {
        return;
      }
      busy = true;
    }
    soon(() -> depart(MAX_CALLS));
  }

  /** Runs a task after those that wait for the loop, such as the sending of a batch. */
  private void soon(Runnable task) {
    if (!router.loop.execute(task)) {
      task.run();
    }
  }

  private void depart(int most) {
    List<Waiting> calls = board(most);
    if (!calls.isEmpty()) {
      long left = System.nanoTime();
      router.start(new Batch(this, ++batches, calls, replies -> arrived(calls, replies, left)));
    }
  }

  private List<Waiting> board(int most) {
    synchronized (queue) {
      dropExpired();
      List<Waiting> calls = new ArrayList<>(Math.min(queue.size(), most));
      long bytes = 0;
      while (!queue.isEmpty() && calls.size() < most && bytes < MAX_BYTES) {
        Waiting call = queue.remove();
        calls.add(call);
        bytes += call.bytes();
      }
      busy = !calls.isEmpty();
      return calls;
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
  private void arrived(List<Waiting> calls, Reply replies, long left) {
    boolean failed = replies.failure().isPresent();
    boolean listed = !failed && replies.isList();
    int answered = failed ? calls.size() : listed ? replies.size() : 1;
    // After a failure, the server may be another.
    quickestTrip = failed ? Long.MAX_VALUE : Math.min(quickestTrip, System.nanoTime() - left);
    int waiting;
    synchronized (queue) {
      for (int i = calls.size() - 1; i >= answered; i--) {
        queue.addFirst(calls.get(i));
      }
      waiting = queue.size();
    }
    Runnable answer =
        () -> {
          for (int i = 0; i < answered; i++) {
            calls.get(i).onEnd().accept(listed ? replies.get(i) : replies);
          }
        };
    int crowd = answered + waiting;
    boolean halves = crowd * NANOS_PER_CALLER > quickestTrip;
    int most = halves ? Math.min(Math.max((crowd + 1) / 2, LEAST_HALF), MAX_CALLS) : MAX_CALLS;
    if (halves && waiting > 0) {
      depart(most);
      soon(answer);
    } else {
      answer.run();
      soon(() -> depart(most));
    }
  }

  /** The record must outlive every deadline that the lane has ever sent. */
  long recordExpiryFor(long deadlineMillis) {
    recordExpiry =
        Math.max(recordExpiry, deadlineMillis + NANOSECONDS.toMillis(router.loop.timeoutNanos));
    return recordExpiry;
  }
}
