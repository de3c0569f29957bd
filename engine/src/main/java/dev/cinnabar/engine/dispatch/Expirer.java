package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.time.EngineClock;
import org.jspecify.annotations.Nullable;

/** Removes keys when they are due without waiting for a read, in slices that stall nobody. */
public final class Expirer {
  private static final int SLICE = 1000;

  private final Core core;
  private final Keyspace keyspace;
  private EngineClock.@Nullable Alarm alarm;
  private long alarmFor = Value.NEVER;
  private long notBefore;
  private int suspensions;

  Expirer(Core core, Keyspace keyspace) {
    this.core = core;
    this.keyspace = keyspace;
  }

  /** Leaves due keys alone until they are read. Each call needs its {@link #resume}. */
  public void suspend() {
    suspensions++;
  }

  public void resume() {
    suspensions--;
  }

  void keepScheduled() {
    long deadline = keyspace.nextDeadline();
    if (deadline < alarmFor && suspensions == 0 && !keyspace.isLoading()) {
      if (alarm != null) {
        alarm.cancel();
      }
      alarmFor = deadline;
      alarm = core.schedule(Math.max(deadline, notBefore), this::expire);
    }
  }

  private void expire() {
    alarmFor = Value.NEVER;
    if (suspensions == 0) {
      keyspace.expireDue(SLICE);
      boolean moreAreDue = keyspace.isDue(keyspace.nextDeadline());
      notBefore = keyspace.now() + (moreAreDue ? 0 : core.clock().slackMillis());
    }
  }
}
