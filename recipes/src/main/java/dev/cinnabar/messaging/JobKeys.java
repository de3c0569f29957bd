package dev.cinnabar.messaging;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.check.Require;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Shard;

/** One queue's keys. They share a slot, as its jobs have one order. */
record JobKeys(
    Key jobs, Key ready, Key delayed, Key running, Key dead, Key schedules, Key timetable) {
  /** An id is part of a member, and a step handles hundreds of those. */
  private static final int MAX_ID_LENGTH = 256;

  static JobKeys in(Shard home) {
    return new JobKeys(
        home.common("jobs"),
        home.common("ready"),
        home.common("delayed"),
        home.common("running"),
        home.common("dead"),
        home.common("schedules"),
        home.common("timetable"));
  }

  static String requireId(String id) {
    Require.between("The length of the id", requireNonNull(id, "id").length(), 0, MAX_ID_LENGTH);
    return id;
  }

  static String field(String id) {
    return Escapes.escape(requireNonNull(id, "id"));
  }

  Key of(JobState state) {
    return switch (state) {
      case READY -> ready;
      case DELAYED -> delayed;
      case RUNNING -> running;
      case DEAD -> dead;
    };
  }

  /** Named as a key is, which saves every step an argument. */
  String channel() {
    return jobs.name();
  }
}
