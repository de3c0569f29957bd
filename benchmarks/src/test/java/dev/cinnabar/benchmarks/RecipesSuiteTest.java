package dev.cinnabar.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.testing.ServerProcess;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class RecipesSuiteTest {
  @Test
  void everyJobRunsWithBothLibrariesInEveryPlace() {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] args = {
      "recipes",
      "--seconds=0.1",
      "--warmup=0",
      "--rounds=1",
      "--subject",
      ServerProcess.redisBinary()
    };

    int status = Bench.execute(new PrintWriter(out), new PrintWriter(err), args);

    assertThat(status).as(err::toString).isZero();
    assertThat(out.toString())
        .containsSubsequence(
            "one Redis: threads 64",
            "one Redis: threads 1",
            "mem:",
            "Cluster of three: threads 64",
            "Cluster of three: threads 1");
    assertThat(out.toString().lines()).filteredOn(line -> line.startsWith("| Cache")).hasSize(5);
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }
}
