package dev.cinnabar.engine.eviction;

import dev.cinnabar.engine.command.client.Pause;
import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.keyspace.AccessClock;
import dev.cinnabar.engine.keyspace.Journal;

/**
 * Evicts keys until the data fits, in slices. What one slice leaves is done by the next commands
 * and by a timer, while writes go on. Lest they outrun it, a slice also goes on until the excess is
 * no more than the last one left, or than a sixteenth of the limit.
 */
final class Evictor {
  private static final int MIN_SLICE = 16;
  private static final int TOLERATED_FRACTION = 16;
  private static final int UNLIMITED_TENACITY = 100;
  private static final long PAUSE_POLL_MILLIS = 100;

  final Setting<Policy> policy;
  long evictedKeys;
  private final Core core;
  private final DataLimit limit;
  private final Pause pause;
  private final Victims victims;
  private final Setting<Long> samples;
  private long sliceKeys;
  private long backlog;
  private boolean scheduled;

  Evictor(Core core, DataLimit limit) {
    this.core = core;
    this.limit = limit;
    pause = core.service(Pause.class);
    victims = new Victims(core.keyspace(), core.random());
    Config config = core.config();
    AccessClock frequency = new FrequencyClock(config, core.random());
    samples = config.declare("maxmemory-samples", Format.integer(1, 64), 5L);
    config
        .declare("maxmemory-eviction-tenacity", Format.integer(0, UNLIMITED_TENACITY), 10L)
        .onValue(tenacity -> sliceKeys = sliceFor(tenacity));
    policy = config.declare("maxmemory-policy", Format.choice(Policy.class), Policy.NOEVICTION);
    policy.onValue(value -> follow(value, frequency));
    limit.setting.onValue(bytes -> catchUp());
    core.onStart(this::catchUp);
  }

  /**
   * A key for each microsecond that Redis would spend, since the engine's clock may stand still.
   */
  private static long sliceFor(long tenacity) {
    if (tenacity == UNLIMITED_TENACITY) {
      return Long.MAX_VALUE;
    }
    return tenacity <= 10
        ? Math.max(MIN_SLICE, 50 * tenacity)
        : (long) (500 * Math.pow(1.15, (double) (tenacity - 10)));
  }

  private void follow(Policy value, AccessClock frequency) {
    victims.follow(value);
    boolean counts = value.order == Policy.Order.LEAST_FREQUENT;
    core.keyspace().setAccessClock(counts ? frequency : AccessClock.RECENCY);
    catchUp();
  }

  /** The rules have changed, so any amount may have to go, and it may take its time. */
  private void catchUp() {
    backlog = Math.max(0, limit.excess());
    if (backlog > 0) {
      continueIn(0);
    }
  }

  /** Runs a slice between commands. False if the data does not fit and no key may go. */
  boolean makeRoom() {
    if (pause.isActive() || core.keyspace().isLoading()) {
      continueIn(PAUSE_POLL_MILLIS);
      return true;
    }
    long before = evictedKeys;
    boolean possible = evictSlice();
    backlog = Math.max(0, limit.excess());
    if (possible && backlog > 0) {
      continueIn(0);
    }
    Journal journal = core.keyspace().journal();
    if (journal != null && evictedKeys > before) {
      journal.endUnit();
    }
    return possible;
  }

  private boolean evictSlice() {
    long tolerated = Math.max(backlog, limit.setting.get() / TOLERATED_FRACTION);
    for (long done = 0; limit.excess() > (done < sliceKeys ? 0 : tolerated); done++) {
      if (!victims.evictOne(samples.get().intValue())) {
        return false;
      }
      evictedKeys++;
    }
    return true;
  }

  private void continueIn(long millis) {
    if (!scheduled && policy.get() != Policy.NOEVICTION) {
      scheduled = true;
      core.schedule(core.keyspace().now() + millis, this::resume);
    }
  }

  private void resume() {
    scheduled = false;
    if (limit.excess() > 0) {
      makeRoom();
    }
  }
}
