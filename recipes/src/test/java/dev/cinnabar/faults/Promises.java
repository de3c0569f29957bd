package dev.cinnabar.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.support.Crowd;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;

/** What these tests hold the recipes to. */
public final class Promises {
  private Promises() {}

  /** A timeout so long that no call runs out of it because the machine is busy. */
  static Cinnabar.Builder patient(Cinnabar.Builder builder) {
    return builder.timeout(Duration.ofMinutes(1));
  }

  /** Repeats a call for as long as the store fails it, and gives its result. */
  public static <T> T atLast(Callable<T> call) {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .atMost(Crowd.PATIENCE)
        .ignoreExceptionsInstanceOf(CinnabarException.class)
        .until(call, result -> true);
  }

  /** Increments that were each applied once have returned 1, 2, 3 and so on, up to the total. */
  static void assertEachAppliedOnce(List<Long> answers, long total) {
    assertThat(total)
        .as("the counter after %s increments", answers.size())
        .isEqualTo(answers.size());
    assertThat(answers.stream().sorted().toList())
        .isEqualTo(LongStream.rangeClosed(1, total).boxed().toList());
  }

  static void assertOnlyGrows(List<Long> numbers) {
    assertThat(numbers).isNotEmpty().isSorted().doesNotHaveDuplicates();
  }
}
