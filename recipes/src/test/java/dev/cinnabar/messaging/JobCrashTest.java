package dev.cinnabar.messaging;

import static dev.cinnabar.messaging.Jobs.HOUR;
import static dev.cinnabar.messaging.Jobs.patiently;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.support.ChildJvm;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.testing.CuttingProxy;
import dev.cinnabar.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes that die. {@code -Djobs=100000} gives the long form. */
class JobCrashTest {
  private static final int JOBS = Integer.getInteger("jobs", 6_000);
  private static final int STAGES = Math.max(3, JOBS / 5_000);

  private final Random random = new Random(6);
  private final List<ChildJvm> workers = new ArrayList<>();
  @TempDir private Path directory;
  private ServerProcess server;
  private CuttingProxy proxy;
  private Cinnabar cinnabar;
  private JobQueue<String> queue;

  @BeforeEach
  void start() {
    server = durableRedis();
    proxy = CuttingProxy.to(server.port());
    cinnabar = Cinnabar.builder(uri()).timeout(Crowd.PATIENCE).open();
    queue = JobQueue.of(cinnabar, "work", String.class);
  }

  @AfterEach
  void stop() {
    workers.forEach(ChildJvm::close);
    cinnabar.close();
    proxy.close();
    server.close();
  }

  @Test
  void jobOfAKilledProcessGoesToAnotherWhenItsLeaseLapses() throws IOException {
    queue.add(JobProcess.FATAL);
    ChildJvm killed = startWorker(Duration.ofSeconds(1));
    patiently().until(() -> !killed.process().isAlive());

    List<Integer> attempts = new CopyOnWriteArrayList<>();
    queue.work(1, job -> attempts.add(job.attempt()));

    patiently().until(() -> queue.counts().total() == 0);
    assertThat(attempts).containsExactly(2);
  }

  /**
   * Leases last an hour, so after the faults the jobs that were in flight are exactly those still
   * leased. Only then are their leases cut short.
   */
  @Test
  void noJobIsLostAndOnlyThoseInFlightRunTwice() throws Exception {
    startWorker(HOUR);
    startWorker(HOUR);
    Set<String> added = new HashSet<>();
    for (int stage = 0; stage < STAGES; stage++) {
      List<String> jobs = jobsOf(stage);
      added.addAll(jobs);
      runThroughFault(stage, jobs);
    }
    proxy.heal();
    for (ChildJvm worker : workers) {
      assertThat(worker.finish()).isZero();
    }

    List<JobInfo> leased = Jobs.all(queue, JobState.RUNNING);
    Set<String> inFlight = leased.stream().map(JobInfo::id).collect(toSet());
    List<String> runs = Files.readAllLines(log());
    assertThat(queue.counts()).isEqualTo(new JobCounts(0, 0, inFlight.size(), 0));
    assertThat(new HashSet<>(runs)).as("jobs, against runs").hasSameSizeAs(runs);
    assertThat(inFlight).isNotEmpty().hasSizeLessThan(JOBS / 4);

    Jobs.lapseAll(cinnabar, queue);
    List<String> redelivered = Jobs.drain(queue);

    assertThat(redelivered).containsExactlyInAnyOrderElementsOf(inFlight);
    Set<String> lost = new HashSet<>(added);
    runs.forEach(lost::remove);
    redelivered.forEach(lost::remove);
    assertThat(lost).isEmpty();
    assertThat(cinnabar.call("KEYS", "cinnabar:jobs:*").asStrings()).isEmpty();
    System.out.printf(
        "%d jobs, %d faults, %d replies dropped: %d in flight, %d run twice%n",
        added.size(),
        STAGES,
        proxy.droppedReplies(),
        inFlight.size(),
        runs.size() + redelivered.size() - added.size());
  }

  private List<String> jobsOf(int stage) {
    int size = JOBS / STAGES;
    int fatal = stage % 3 == 0 ? size / 2 + random.nextInt(size / 4) : -1;
    return IntStream.range(0, size)
        .mapToObj(i -> (i == fatal ? JobProcess.FATAL : "") + stage + "-" + i)
        .toList();
  }

  private void runThroughFault(int stage, List<String> jobs) throws IOException {
    proxy.dropRepliesAtRandom(stage, 0.05, "jobs");
    queue.pause();
    queue.submitAll(jobs.stream().map(job -> NewJob.of(job).id(job)).toList());
    queue.resume();
    patiently().until(() -> queue.counts().ready() < jobs.size());
    switch (stage % 3) {
      case 0 -> {
        patiently().until(() -> workers.removeIf(worker -> !worker.process().isAlive()));
        startWorker(HOUR);
      }
      case 1 -> proxy.cutAll();
      default -> {
        server.close();
        server = durableRedis();
        proxy.redirectTo(server.port());
      }
    }
    patiently().ignoreExceptions().until(() -> queue.counts().ready() == 0);
  }

  private ChildJvm startWorker(Duration lease) {
    ChildJvm worker = JobProcess.start(uri(), lease, log());
    workers.add(worker);
    return worker;
  }

  private ServerProcess durableRedis() {
    return ServerProcess.redis(
        "--dir", directory.toString(), "--appendonly", "yes", "--appendfsync", "always");
  }

  private String uri() {
    return "redis://127.0.0.1:" + proxy.port();
  }

  private Path log() {
    return directory.resolve("runs");
  }
}
