package dev.cinnabar.lua;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The coroutines of a state that have a thread. */
final class Coroutines {
  static final int MAX_THREADS = 256;

  private final LuaState state;
  private final Set<Coroutine> started = new LinkedHashSet<>();

  /** Null while the script's main thread runs. */
  @Nullable Coroutine running;

  Coroutines(LuaState state) {
    this.state = state;
  }

  /** Lets a coroutine have a thread, if need be by ending those that the script has dropped. */
  void admit(Coroutine coroutine, Call call) {
    if (started.size() == MAX_THREADS) {
      Census census = state.census(call);
      call.work(census.total() >> 6);
      started.stream().filter(other -> !census.hasMet(other)).toList().forEach(this::end);
    }
    if (started.size() == MAX_THREADS) {
      throw new LuaError("too many coroutines in progress (the limit is " + MAX_THREADS + ")");
    }
    started.add(coroutine);
  }

  void end(Coroutine coroutine) {
    coroutine.end();
    started.remove(coroutine);
  }

  void endAll() {
    while (!started.isEmpty()) {
      end(started.iterator().next());
    }
  }
}
