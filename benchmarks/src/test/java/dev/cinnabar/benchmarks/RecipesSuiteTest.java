package dev.cinnabar.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.benchmarks.recipes.Annotated;
import dev.cinnabar.benchmarks.recipes.Job;
import dev.cinnabar.testing.ServerProcess;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecipesSuiteTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int bench(String... options) {
    Stream<String> usual =
        Stream.of(
            "recipes", "--seconds=0.1", "--rounds=1", "--subject", ServerProcess.redisBinary());
    String[] args = Stream.concat(usual, Stream.of(options)).toArray(String[]::new);
    return Bench.execute(new PrintWriter(out), new PrintWriter(err), args);
  }

  private List<String> headings() {
    return out.toString().lines().filter(line -> line.startsWith("## ")).toList();
  }

  @Test
  void everyJobGivesRightAnswersOnBothSides() {
    assertThat(bench("--warmup=0", "--tables=redis-64,spring-mem")).as(err::toString).isZero();

    assertThat(headings())
        .containsExactly(
            "## Recipes on one Redis: threads 64", "## Annotations in memory: threads 1");
    Stream.concat(Job.besideRedisson().stream(), Annotated.JOBS.stream())
        .forEach(job -> assertThat(out.toString()).contains("| " + job.name() + " "));
  }

  @Test
  void everyTableRunsByDefaultAndLeavesNoServer() {
    assertThat(bench("--warmup=0.1", "--rows=rate ?limit")).as(err::toString).isZero();

    assertThat(headings()).hasSameSizeAs(RecipesSuite.Setting.values());
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }

  @Test
  void unknownTableIsRefusedWithTheKnownOnes() {
    assertThat(bench("--tables=disk")).isNotZero();

    assertThat(err.toString()).contains("disk", "redis-64");
  }
}
