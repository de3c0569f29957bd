package dev.cinnabar.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.support.ChildJvm;
import dev.cinnabar.support.Crowd;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A JVM with one worker, which appends each payload to a file. When its input ends, it runs all
 * that is due and stops.
 */
final class JobProcess {
  /** On its first attempt, a job that starts so has its process killed with {@code kill -9}. */
  static final String FATAL = "fatal";

  private JobProcess() {}

  static ChildJvm start(String uri, Duration lease, Path log) {
    return ChildJvm.start(JobProcess.class, uri, lease, log);
  }

  public static void main(String[] args) throws IOException {
    try (OutputStream log = new FileOutputStream(args[2], true);
        Cinnabar cinnabar =
            Jobs.patiently().ignoreExceptions().until(() -> Cinnabar.open(args[0]), any -> true);
        Worker worker =
            JobQueue.builder(cinnabar, "work", String.class)
                .lease(Duration.parse(args[1]))
                .build()
                .work(8, job -> handle(job, log))) {
      ChildJvm.stayUntilTheTestEnds();
      if (!worker.awaitIdle(Crowd.PATIENCE)) {
        throw new IllegalStateException("The worker did not come to rest");
      }
    }
  }

  private static void handle(Job<String> job, OutputStream log) throws Exception {
    if (job.payload().startsWith(FATAL) && job.attempt() == 1) {
      new ProcessBuilder("sh", "-c", "kill -9 " + ProcessHandle.current().pid()).start().waitFor();
      Thread.sleep(Long.MAX_VALUE);
    }
    log.write((job.payload() + "\n").getBytes(UTF_8));
  }
}
