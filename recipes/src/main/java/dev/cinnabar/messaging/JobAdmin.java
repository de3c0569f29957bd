package dev.cinnabar.messaging;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * All that can be done with a queue without knowing the type of its payloads, as a console must. A
 * {@link JobQueue} can do it too.
 */
public sealed class JobAdmin permits JobQueue {
  private static final Step REMOVE = Step.writeScript(JobAdmin.class, "jobs/remove.lua");
  private static final Step RESCHEDULE = Step.writeScript(JobAdmin.class, "jobs/reschedule.lua");
  private static final Step RETRY = Step.writeScript(JobAdmin.class, "jobs/retry.lua");
  private static final Step RESUME = Step.writeScript(JobAdmin.class, "jobs/resume.lua");
  private static final Step HSET = Step.writeCommand("HSET");
  private static final Step HEXISTS = Step.readCommand("HEXISTS");
  private static final String PAUSED = ":paused";
  private static final int RETRIES_AT_ONCE = 1024;

  final Kit kit;
  final JobKeys keys;
  final Timetable timetable;

  private final JobListing listing;
  private final List<Shift> ownWorkers;

  JobAdmin(Cinnabar cinnabar, String name) {
    kit = cinnabar.kit("jobs", name);
    keys = JobKeys.in(kit.home());
    timetable = new Timetable(kit, keys);
    listing = new JobListing(kit, keys);
    ownWorkers = Shifts.of(cinnabar).of(kit);
  }

  public static JobAdmin of(Cinnabar cinnabar, String name) {
    return new JobAdmin(cinnabar, name);
  }

  public String name() {
    return kit.name();
  }

  public JobCounts counts() {
    return listing.counts();
  }

  /** Empty if the job is done, or was never added. */
  public Optional<JobInfo> find(String id) {
    return listing.find(id);
  }

  /**
   * The jobs in a state: ready ones in the order that workers will take them, followed by any that
   * fell due since a worker last looked, and the others by their {@link JobInfo#time time}. A page
   * ends early once it holds 1 MiB.
   */
  public Page<JobInfo> jobs(JobState state, Cursor cursor) {
    return listing.page(state, cursor);
  }

  /** Forgets a job that is ready or delayed. Returns false if it is running, dead or unknown. */
  public boolean cancel(String id) {
    return cancelAll(List.of(id)) == 1;
  }

  /** Returns how many were cancelled. */
  public long cancelAll(List<String> ids) {
    return countOf(REMOVE.on(keys.jobs(), keys.delayed(), keys.ready()), ids);
  }

  /** Forgets a job in any state. If it is running, its worker loses the lease. */
  public boolean remove(String id) {
    return removeAll(List.of(id)) == 1;
  }

  /** Returns how many were removed. */
  public long removeAll(List<String> ids) {
    return countOf(
        REMOVE.on(keys.jobs(), keys.dead(), keys.delayed(), keys.ready(), keys.running()), ids);
  }

  /** Makes a ready or delayed job due after a delay from now. Returns false for any other. */
  public boolean reschedule(String id, Duration delay) {
    return reschedule(id, DueTime.after(delay));
  }

  /** Makes a ready or delayed job due at a time. Returns false for any other. */
  public boolean reschedule(String id, Instant time) {
    return reschedule(id, DueTime.at(time));
  }

  private boolean reschedule(String id, DueTime due) {
    Call call = RESCHEDULE.on(keys.jobs(), keys.ready(), keys.delayed());
    return change(call.with(JobKeys.field(id), due.millis(), due.kind()), due).asBoolean();
  }

  /** Makes a dead letter ready, with all its attempts before it. Returns false for any other. */
  public boolean retry(String id) {
    return change(retryOldest().with(JobKeys.field(id)), DueTime.NOW).asBoolean();
  }

  /** Retries as many dead letters as there are now, the oldest first, and returns their number. */
  public long retryAll() {
    long retried = 0;
    for (long left = counts().dead(); left > 0; left -= RETRIES_AT_ONCE) {
      retried += countOf(Collections.nCopies((int) Math.min(left, RETRIES_AT_ONCE), retryOldest()));
    }
    expect(DueTime.NOW);
    return retried;
  }

  private Call retryOldest() {
    return RETRY.on(keys.jobs(), keys.ready(), keys.dead());
  }

  /** Keeps all workers, in every process, from taking jobs and firing schedules. Adding goes on. */
  public void pause() {
    kit.run(HSET.on(keys.jobs()).with(PAUSED, 1));
  }

  public void resume() {
    change(RESUME.on(keys.jobs()), DueTime.NOW);
  }

  public boolean isPaused() {
    return kit.run(HEXISTS.on(keys.jobs()).with(PAUSED)).asBoolean();
  }

  /** The cron schedules, the next to fire first. */
  public Page<JobSchedule> schedules(Cursor cursor) {
    return timetable.page(cursor);
  }

  /** Ends a cron schedule. Jobs that it has added stay. */
  public boolean unschedule(String id) {
    return timetable.remove(id);
  }

  private long countOf(Call forOne, List<String> ids) {
    return countOf(ids.stream().map(id -> forOne.with(JobKeys.field(id))).toList());
  }

  private long countOf(List<Call> calls) {
    return runAll(calls).stream().filter(Reply::asBoolean).count();
  }

  /** The engine runs a lone call without its script's source. */
  List<Reply> runAll(List<Call> calls) {
    return calls.size() == 1 ? List.of(kit.run(calls.get(0))) : kit.runAll(calls);
  }

  private Reply change(Call call, DueTime due) {
    Reply reply = kit.run(call);
    expect(due);
    return reply;
  }

  /**
   * Sets the alarms of this Cinnabar's workers. The store wakes them too, but a test that advances
   * its clock at once would overtake that message.
   */
  void expect(DueTime due) {
    if (!ownWorkers.isEmpty()) {
      Duration delay = due.equals(DueTime.NOW) ? Pump.POLL : due.delayFrom(kit.time().now());
      long nanos = kit.time().nanosAfter(delay);
      ownWorkers.forEach(worker -> worker.wakeBy(nanos));
    }
  }
}
