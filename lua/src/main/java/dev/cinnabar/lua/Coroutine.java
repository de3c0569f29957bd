package dev.cinnabar.lua;

import java.util.Locale;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A coroutine, which runs on a thread of its own from its first resume until it ends. Control
 * passes through two semaphores, so exactly one thread of a state runs at any time, and each sees
 * what the others wrote.
 */
final class Coroutine extends Allocation {
  enum Status {
    SUSPENDED,
    RUNNING,
    NORMAL,
    DEAD
  }

  static final int BYTES = 256;

  private static final int STACK_BYTES = 2 << 20;

  /** Unwinds a coroutine that will never be resumed. */
  private static final class Abandoned extends RuntimeException {
    private static final long serialVersionUID = 1;

    Abandoned() {
      super(null, null, false, false);
    }
  }

  private final LuaState state;
  private final Closure body;
  private final Semaphore resumed = new Semaphore(0);
  private final Semaphore paused = new Semaphore(0);
  private LuaTable globals;
  private int provenDepth = JavaStack.SAFE_DEPTH;
  private int baseNesting;
  private @Nullable Thread thread;
  private @Nullable Coroutine parent;
  private @Nullable Call resumer;
  private @Nullable Call pausedAt;
  private @Nullable Object[] transfer = Lua.NOTHING;
  private @Nullable Throwable failure;

  Status status = Status.SUSPENDED;

  Coroutine(LuaState state, Closure body) {
    this.state = state;
    this.body = body;
    globals = state.threadGlobals;
  }

  /** Runs the coroutine until it yields or ends, and gives what it yielded or returned. */
  @Nullable Object[] resume(Call call, @Nullable Object[] arguments) {
    if (status != Status.SUSPENDED) {
      throw new LuaError("cannot resume " + statusName() + " coroutine");
    } else if (state.nesting + 2 >= Activation.MAX_NESTING) {
      throw new LuaError("C stack overflow");
    }
    call.work(256);
    call.requireStackRoom();
    if (thread == null) {
      state.coroutines.admit(this, call);
      start();
    }
    transfer = arguments;
    switchFrom(call);
    if (status == Status.DEAD) {
      state.coroutines.end(this);
    }
    return outcome();
  }

  String statusName() {
    return status.name().toLowerCase(Locale.ROOT);
  }

  private void start() {
    Thread created = new Thread(null, this::runBody, "cinnabar-lua-coroutine", STACK_BYTES, false);
    created.setDaemon(true);
    created.start();
    thread = created;
  }

  private void switchFrom(Call call) {
    int outerNesting = state.nesting;
    int outerDepth = state.provenDepth;
    LuaTable outerGlobals = state.threadGlobals;
    Coroutine outer = state.coroutines.running;
    if (outer != null) {
      outer.status = Status.NORMAL;
    }
    parent = outer;
    resumer = call;
    status = Status.RUNNING;
    baseNesting = outerNesting + 1;
    state.coroutines.running = this;
    state.provenDepth = provenDepth;
    state.threadGlobals = globals;

    resumed.release();
    paused.acquireUninterruptibly();

    provenDepth = state.provenDepth;
    globals = state.threadGlobals;
    parent = null;
    resumer = null;
    if (outer != null) {
      outer.status = Status.RUNNING;
    }
    state.coroutines.running = outer;
    state.nesting = outerNesting;
    state.provenDepth = outerDepth;
    state.threadGlobals = outerGlobals;
  }

  private @Nullable Object[] outcome() {
    Throwable thrown = failure;
    failure = null;
    if (thrown instanceof RuntimeException exception) {
      throw exception;
    } else if (thrown instanceof Error error) {
      throw error;
    }
    @Nullable Object[] values = transfer;
    transfer = Lua.NOTHING;
    return values;
  }

  private void runBody() {
    try {
      awaitResume();
      transfer = Lua.all(new Call(state).invoke(body, transfer));
    } catch (RuntimeException | Error thrown) {
      failure = thrown;
    } finally {
      status = Status.DEAD;
      paused.release();
    }
  }

  /** Hands the call's arguments to the resumer, and gives those of the next resume. */
  @Nullable Object[] pause(Call call) {
    call.requireStackRoom();
    transfer = call.from(1);
    pausedAt = call;
    status = Status.SUSPENDED;
    paused.release();
    awaitResume();
    pausedAt = null;
    state.nesting = baseNesting;
    return transfer;
  }

  /** Lua cannot yield through {@code pcall}, a metamethod or an iterator, so neither can this. */
  boolean canPause() {
    return state.nesting == baseNesting;
  }

  private void awaitResume() {
    resumed.acquireUninterruptibly();
    if (status == Status.DEAD) {
      throw new Abandoned();
    }
  }

  /** Ends a coroutine that is not running, and waits for its thread to be gone. */
  void end() {
    int nesting = state.nesting;
    boolean suspended = status != Status.DEAD;
    status = Status.DEAD;
    resumed.release();
    boolean interrupted = false;
    while (thread != null) {
      try {
        thread.join();
        thread = null;
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (suspended) {
      failure = null;
    }
    pausedAt = null;
    state.nesting = nesting;
  }

  @Override
  long survey(Census census) {
    census.add(body);
    census.add(globals);
    census.add(parent);
    census.addStack(resumer);
    census.addStack(pausedAt);
    return BYTES + census.addAll(transfer);
  }
}
