package dev.cinnabar.engine;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.time.EngineClock;
import java.util.Random;

/** An engine whose parts a test can reach before it starts, which {@link Engine} does not allow. */
public final class UnstartedEngine {
  private UnstartedEngine() {}

  public static Core core(EngineClock clock, HeapBudget budget) {
    Core core = new Core(clock, new Random(1), budget);
    Features.install(core);
    return core;
  }

  public static Session session(Core core) {
    return new Session(core, false);
  }
}
