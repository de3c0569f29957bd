package dev.cinnabar.console.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.console.inspect.Printable;
import dev.cinnabar.messaging.JobAdmin;
import dev.cinnabar.messaging.JobCounts;
import dev.cinnabar.messaging.JobInfo;
import dev.cinnabar.messaging.JobState;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.Escapes;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A queue's counts, and one page of its jobs in one state. */
public record Jobs(boolean paused, JobCounts counts, List<Job> jobs, @Nullable String next) {
  private static final int PAGE = 50;
  private static final int BYTES_SHOWN = 500;

  /**
   * A {@link JobInfo} with its long texts cut off.
   *
   * @param id as an action on the job takes it
   * @param label the id in printable form
   */
  public record Job(
      String id,
      String label,
      int priority,
      int attempts,
      @Nullable Long time,
      String payload,
      String cause) {}

  public static Jobs of(JobAdmin queue, String state, String cursor) {
    JobState wanted =
        Arrays.stream(JobState.values())
            .filter(each -> each.name().equalsIgnoreCase(state))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "state is '%.40s', but must be ready, delayed, running or dead"
                            .formatted(state)));
    Page<Job> page = queue.jobs(wanted, new Cursor(cursor, PAGE)).map(Jobs::job);
    return new Jobs(
        queue.isPaused(),
        queue.counts(),
        page.items(),
        page.next().map(Cursor::token).orElse(null));
  }

  private static Job job(JobInfo job) {
    return new Job(
        Escapes.escape(job.id()),
        Printable.of(job.id()),
        job.priority(),
        job.attempts(),
        job.time().map(Instant::toEpochMilli).orElse(null),
        Printable.clipped(job.payload().getBytes(UTF_8), BYTES_SHOWN),
        Printable.clipped(job.cause().orElse("").getBytes(UTF_8), BYTES_SHOWN));
  }

  /** Does what a button asks for, and tells whether that changed anything. */
  public static boolean act(JobAdmin queue, String action, String escapedId) {
    String id = Escapes.unescape(escapedId);
    return switch (action) {
      case "retry" -> queue.retry(id);
      case "retry-all" -> queue.retryAll() > 0;
      case "delete" -> queue.remove(id);
      case "pause" -> {
        queue.pause();
        yield true;
      }
      case "resume" -> {
        queue.resume();
        yield true;
      }
      default ->
          throw new IllegalArgumentException(
              "action is '%.40s', but must be retry, retry-all, delete, pause or resume"
                  .formatted(action));
    };
  }
}
