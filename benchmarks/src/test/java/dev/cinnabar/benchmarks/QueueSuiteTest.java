package dev.cinnabar.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.testing.ServerProcess;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class QueueSuiteTest {
  @Test
  void everyRowRunsOnRedisAndInTheProcess() {
    StringWriter out = new StringWriter();
    String options = "queue --seconds=0.1 --warmup=0 --rounds=1 --scale=0.002 --subject=";
    String[] args = (options + ServerProcess.redisBinary()).split(" ", 6);

    int status = Bench.execute(new PrintWriter(out), new PrintWriter(out), args);

    assertThat(status).as(out::toString).isZero();
    assertThat(out.toString().lines()).filteredOn(line -> line.contains("| mem:")).hasSize(5);
    assertThat(out.toString().lines()).filteredOn(line -> line.contains("| one Redis")).hasSize(5);
  }
}
