package dev.cinnabar.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.testing.ServerProcess;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class StartupSuiteTest {
  @Test
  void timesAWarmJvmAColdOneAndAServer() {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] args = {
      "startup",
      "--rows=warm.*cinnabar$|cold.*port|server",
      "--warmup=0",
      "--rounds=1",
      "--subject=" + ServerProcess.redisBinary()
    };

    int status = Bench.execute(new PrintWriter(out), new PrintWriter(err), args);

    assertThat(status).as(err::toString).isZero();
    assertThat(out.toString().lines().filter(line -> line.matches(".*\\dx +\\|")))
        .map(line -> line.split("\\|", -1)[1].strip())
        .containsExactly("Warm JVM, a Cinnabar", "Cold JVM, a port", "Server process");
  }
}
