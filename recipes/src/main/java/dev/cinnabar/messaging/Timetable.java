package dev.cinnabar.messaging;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.page.Scored;
import dev.cinnabar.page.SortedPages;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A queue's cron schedules. The store knows only each one's next time. Any worker that finds one
 * due works out the time after it, and the first to store that also adds the job.
 */
final class Timetable {
  private static final Logger LOG = LoggerFactory.getLogger(Timetable.class);
  private static final Step SCHEDULE = Step.writeScript(Timetable.class, "jobs/schedule.lua");
  private static final Step UNSCHEDULE = Step.writeScript(Timetable.class, "jobs/unschedule.lua");
  private static final Step DUE = Step.readScript(Timetable.class, "jobs/due.lua");
  private static final Step FIRE = Step.writeScript(Timetable.class, "jobs/fire.lua");
  private static final Step HMGET = Step.readCommand("HMGET");
  private static final int FIRINGS_AT_ONCE = 100;
  private static final Duration IF_UNREADABLE = Duration.ofMinutes(1);

  private final Kit kit;
  private final JobKeys keys;

  Timetable(Kit kit, JobKeys keys) {
    this.kit = kit;
    this.keys = keys;
  }

  /** Returns the first time that the expression matches. */
  Instant put(String id, String expression, ZoneId zone, byte[] payload) {
    String field = JobKeys.field(JobKeys.requireId(id));
    Cron cron = new Cron(expression, zone);
    Instant first =
        cron.after(timeOf(due(0).get(0)))
            .orElseThrow(() -> Cron.refusal(expression, "must match some time in the future"));
    String rule = zone.getId() + " " + expression.strip();
    kit.run(
        SCHEDULE
            .on(keys.jobs(), keys.schedules(), keys.timetable())
            .with(field, rule, payload, first.toEpochMilli()));
    return first;
  }

  boolean remove(String id) {
    Call call = UNSCHEDULE.on(keys.schedules(), keys.timetable()).with(JobKeys.field(id));
    return kit.run(call).asBoolean();
  }

  Page<JobSchedule> page(Cursor cursor) {
    Page<Scored> times = SortedPages.ASCENDING.read(kit, keys.timetable(), cursor);
    List<String> fields = times.items().stream().map(Scored::member).toList();
    List<JobSchedule> schedules = new ArrayList<>();
    if (!fields.isEmpty()) {
      Reply rules = kit.run(HMGET.on(keys.schedules()).withAll(fields));
      for (int i = 0; i < fields.size(); i++) {
        Scored time = times.items().get(i);
        rules.get(i).optional().ifPresent(rule -> schedules.add(schedule(time, rule.asString())));
      }
    }
    return new Page<>(schedules, times.next());
  }

  private static JobSchedule schedule(Scored time, String rule) {
    int space = rule.indexOf(' ');
    return new JobSchedule(
        time.id(),
        rule.substring(space + 1),
        rule.substring(0, Math.max(0, space)),
        Instant.ofEpochMilli((long) time.score()));
  }

  /** Fires some of the schedules that are due, each once, however many firings it has missed. */
  void fireDue() {
    Reply due = due(FIRINGS_AT_ONCE);
    Instant now = timeOf(due.get(0));
    kit.runAll(due.asList().stream().skip(1).map(schedule -> firing(schedule, now)).toList());
  }

  private Call firing(Reply due, Instant now) {
    String field = due.get(0).asString();
    long time = due.get(1).asLong();
    String rule = due.get(2).asString();
    JobSchedule schedule = schedule(new Scored(field, (double) time), rule);
    Call fire = FIRE.on(keys.jobs(), keys.ready(), keys.schedules(), keys.timetable());
    try {
      Instant next =
          new Cron(schedule.cron(), ZoneId.of(schedule.zone())).after(now).orElse(DueTime.LATEST);
      String job = JobKeys.field(schedule.id() + "@" + schedule.next());
      String place = JobPlace.firstMember(JobPlace.newTicket(), job, 0);
      return fire.with(field, time, rule, next.toEpochMilli(), job, place);
    } catch (IllegalArgumentException | DateTimeException e) {
      // A process with a newer table of zones may be able to read it.
      LOG.error("The schedule '{}' of '{}' cannot be read, and is put off", field, kit.name(), e);
      return fire.with(field, time, rule, now.plus(IF_UNREADABLE).toEpochMilli());
    }
  }

  private Reply due(int most) {
    return kit.run(DUE.on(keys.schedules(), keys.timetable()).with(most));
  }

  private static Instant timeOf(Reply millis) {
    return Instant.ofEpochMilli(millis.asLong());
  }
}
