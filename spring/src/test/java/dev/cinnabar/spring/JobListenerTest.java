package dev.cinnabar.spring;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.messaging.Job;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.messaging.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;

class JobListenerTest {
  record Mail(String to) {}

  static class Outbox extends LinkedBlockingQueue<Mail> {
    private static final long serialVersionUID = 1L;
  }

  static class Mailer {
    @Autowired Outbox outbox;

    @Bean
    JobQueue<Mail> mails(Cinnabar cinnabar) {
      return JobQueue.of(cinnabar, "mails", Mail.class);
    }

    @JobListener(name = "mails", threads = 4)
    void send(Mail mail) {
      outbox.add(mail);
    }
  }

  private static <T> JobQueue<T> queue(ApplicationContext app, String name, Class<T> type) {
    return JobQueue.of(app.getBean(Cinnabar.class), name, type);
  }

  @Test
  void methodGetsThePayloadAndAgainAfterAPause() {
    Applications.inMemory()
        .withUserConfiguration(Outbox.class, Mailer.class)
        .run(
            app -> {
              BlockingQueue<Mail> sent = app.getBean(Outbox.class);
              queue(app, "mails", Mail.class).add(new Mail("ann"));
              assertThat(sent.poll(1, MINUTES)).isEqualTo(new Mail("ann"));

              app.stop();
              queue(app, "mails", Mail.class).add(new Mail("tom"));
              app.start();
              assertThat(sent.poll(1, MINUTES)).isEqualTo(new Mail("tom"));
            });
  }

  @Test
  void listenersCanBeTurnedOff() {
    Applications.inMemory()
        .withUserConfiguration(Outbox.class, Mailer.class)
        .withPropertyValues("cinnabar.jobs.enabled=false")
        .run(
            app ->
                assertThat(app.getBean(Workers.class)).extracting("workers").isEqualTo(List.of()));
  }

  static class Payer {
    @Autowired JdbcTemplate sql;

    @JobListener(name = "payments", backoff = "1ms")
    @Transactional(rollbackFor = IOException.class)
    public void pay(Job<long[]> job) throws IOException {
      sql.update("insert into balances values (?, ?)", "try " + job.attempt(), job.payload()[0]);
      if (job.attempt() == 1) {
        throw new IOException("No bank");
      }
    }
  }

  @Test
  void failedAttemptRollsBackAndIsRepeated() {
    Applications.inMemory()
        .withUserConfiguration(Database.class, Payer.class)
        .run(
            app -> {
              JdbcTemplate sql = app.getBean(JdbcTemplate.class);
              queue(app, "payments", long[].class).add(new long[] {5});

              await()
                  .atMost(1, MINUTES)
                  .untilAsserted(
                      () ->
                          assertThat(sql.queryForList("select id from balances", String.class))
                              .containsExactly("try 2"));
            });
  }

  /** Its jobs go on until the application has begun to close, and then use Spring Data Redis. */
  static class Slow {
    final CountDownLatch started = new CountDownLatch(2);
    @Autowired ConfigurableApplicationContext application;
    @Autowired StringRedisTemplate redis;

    @Bean
    Worker ownWorker(Cinnabar cinnabar) {
      return JobQueue.of(cinnabar, "own", String.class).work(1, job -> finishLate(job.payload()));
    }

    @JobListener(name = "annotated")
    void finishLate(String key) {
      started.countDown();
      await().atMost(1, MINUTES).until(application::isClosed);
      redis.opsForValue().set(key, "done");
    }
  }

  @Test
  void runningJobsFinishBeforeAnythingElseStops(@TempDir Path directory) {
    List<String> names = List.of("own", "annotated");
    Applications.plain()
        .withPropertyValues("cinnabar.uri=file:" + directory)
        .withUserConfiguration(Slow.class)
        .run(
            app -> {
              names.forEach(name -> queue(app, name, String.class).add(name));
              assertThat(app.getBean(Slow.class).started.await(1, MINUTES)).isTrue();
            });

    try (Cinnabar reopened = Cinnabar.open("file:" + directory)) {
      for (String name : names) {
        assertThat(reopened.call("GET", name).asString()).isEqualTo("done");
        assertThat(JobQueue.of(reopened, name, String.class).counts())
            .isEqualTo(JobQueue.of(reopened, "unused", String.class).counts());
      }
    }
  }
}
