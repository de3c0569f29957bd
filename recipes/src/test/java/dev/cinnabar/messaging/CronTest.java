package dev.cinnabar.messaging;

import static dev.cinnabar.messaging.Jobs.drain;
import static dev.cinnabar.messaging.Jobs.settle;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronTest {
  private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

  private final ManualClock clock = new ManualClock(Instant.parse("2026-01-01T05:00:00Z"));
  @AutoClose private final Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open();
  private final JobQueue<String> queue = JobQueue.of(cinnabar, "work", String.class);
  private final List<String> fired = new CopyOnWriteArrayList<>();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          30 2 * * *     | America/New_York | 2026-03-07T02:30-05:00 2026-03-08T03:00-04:00 2026-03-09T02:30-04:00
          0,30 2,3 * * * | America/New_York | 2026-03-08T01:00-05:00 2026-03-08T03:00-04:00 2026-03-08T03:30-04:00
          30 * * * *     | America/New_York | 2026-03-08T00:30-05:00 2026-03-08T01:30-05:00 2026-03-08T03:30-04:00
          30 1 * * *     | America/New_York | 2026-10-31T01:30-04:00 2026-11-01T01:30-04:00 2026-11-02T01:30-05:00
          30 1 * * *     | America/New_York | 2026-11-01T01:10-05:00 2026-11-02T01:30-05:00
          */30 * * * *   | America/New_York | 2026-11-01T01:00-04:00 2026-11-01T01:30-04:00 2026-11-01T01:00-05:00 2026-11-01T01:30-05:00 2026-11-01T02:00-05:00
          @hourly        | America/New_York | 2026-11-01T00:00-04:00 2026-11-01T01:00-04:00 2026-11-01T01:00-05:00
          0 * 1 7 *      | America/New_York | 2026-01-01T00:00-05:00 2026-07-01T00:00-04:00
          @daily         | America/Santiago | 2026-09-05T00:00-04:00 2026-09-06T01:00-03:00 2026-09-07T00:00-03:00
          15 2 * * *     | Australia/Lord_Howe | 2026-10-03T02:15+10:30 2026-10-04T02:30+11:00
          0 0 29 2 *     | UTC | 2026-01-01T00:00Z 2028-02-29T00:00Z 2032-02-29T00:00Z
          0 0 31 * *     | UTC | 2026-01-31T00:00Z 2026-03-31T00:00Z 2026-05-31T00:00Z
          0 0 13 * 5     | UTC | 2026-01-08T00:00Z 2026-01-09T00:00Z 2026-01-13T00:00Z 2026-01-16T00:00Z
          0 0 * * 0      | UTC | 2026-01-01T00:00Z 2026-01-04T00:00Z
          0 0 * * 7      | UTC | 2026-01-01T00:00Z 2026-01-04T00:00Z
          0 0 9 13 * FRI | UTC | 2026-01-01T00:00Z 2026-02-13T09:00Z 2026-03-13T09:00Z 2026-11-13T09:00Z
          0 0 9 ? * SUN  | UTC | 2026-01-01T00:00Z 2026-01-04T09:00Z
          0 0 0 L * *    | UTC | 2026-01-31T00:00Z 2026-02-28T00:00Z
          */20 * * * * * | UTC | 2026-12-31T23:59:39.999Z 2026-12-31T23:59:40Z 2027-01-01T00:00Z
          """)
  void eachTimeIsTheFiringAfterTheOneBefore(String expression, ZoneId zone, String times) {
    Cron cron = new Cron(expression, zone);
    List<Instant> expected =
        Arrays.stream(times.split(" ", -1))
            .map(it -> OffsetDateTime.parse(it).toInstant())
            .toList();

    assertThat(
            Stream.iterate(expected.get(0), time -> cron.after(time).orElseThrow())
                .limit(expected.size()))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-03-05T05:00:00Z", "2026-10-29T04:00:00Z"})
  void dailySchedulesFireOnceOnEachLocalDayOfAWeekInWhichClocksChange(Instant midnight) {
    clock.advance(Duration.ofMillis(midnight.toEpochMilli() - clock.millis()));
    queue.schedule("skipped", "30 2 * * *", NEW_YORK, "skipped");
    queue.schedule("repeated", "30 1 * * *", NEW_YORK, "repeated");
    JobHandler<String> noting =
        job -> {
          Instant time = Instant.parse(job.id().substring(job.id().indexOf('@') + 1));
          fired.add(job.payload() + time.atZone(NEW_YORK).toLocalDate());
        };
    List<Worker> fleet = List.of(queue.work(1, noting), queue.work(1, noting));

    clock.advance(Duration.ofDays(7));

    fleet.forEach(Jobs::settle);
    assertThat(fired).hasSize(2 * 7).doesNotHaveDuplicates();
  }

  @Test
  void firingsMissedInDowntimeBecomeOneThoughTheScheduleIsDeclaredAgain() {
    queue.schedule("report", "0 * * * *", UTC, "old");
    clock.advance(Duration.ofMinutes(330));
    queue.schedule("report", "0 * * * *", UTC, "new");

    Worker worker = queue.work(1, job -> fired.add(job.id() + " " + job.payload()));
    settle(worker);
    clock.advance(Duration.ofHours(1));
    settle(worker);

    assertThat(fired)
        .containsExactly("report@2026-01-01T06:00:00Z new", "report@2026-01-01T11:00:00Z new");
  }

  @Test
  void changedRuleStartsAfresh() {
    queue.schedule("report", "0 * * * *", UTC, "report");
    queue.schedule("report", "0 9 * * *", NEW_YORK, "report");

    assertThat(queue.schedules(Cursor.first(10)).items())
        .containsExactly(
            new JobSchedule(
                "report", "0 9 * * *", "America/New_York", Instant.parse("2026-01-01T14:00:00Z")));
  }

  @Test
  void unreadableScheduleBlocksNothing() {
    queue.schedule("broken", "0 * * * *", UTC, "broken");
    queue.schedule("sound", "0 * * * *", UTC, "sound");
    cinnabar.call("HSET", queue.keys.schedules(), "broken", "Mars/Olympus 0 * * * *");
    clock.advance(Duration.ofHours(1));

    assertThat(drain(queue)).containsExactly("sound");
  }

  @OnEveryBackend
  void fleetFiresEachTimeOnce(Store store) {
    List<JobQueue<String>> fleet =
        Stream.generate(() -> JobQueue.of(store.open(), "work", String.class)).limit(4).toList();
    fleet.forEach(member -> member.schedule("a:b", "* * * * * *", UTC, "tick"));
    List<Worker> workers =
        fleet.stream().map(member -> member.work(2, job -> fired.add(job.id()))).toList();

    store.eventually(() -> assertThat(fired).hasSizeGreaterThan(1));

    assertThat(fleet.get(0).unschedule("a:b")).isTrue();
    assertThat(fleet.get(0).unschedule("a:b")).isFalse();
    workers.forEach(Jobs::settle);
    workers.forEach(Worker::close);
    drain(fleet.get(0));
    assertThat(fired).doesNotHaveDuplicates().allMatch(id -> id.startsWith("a:b@"));
    assertThat(store.keys()).isEmpty();
  }
}
