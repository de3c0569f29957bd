package dev.cinnabar.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.testing.ServerProcess;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchTest {
  private static final String TINY =
      " --keys 1000 --stored-keys 1000 --seconds 0.1 --warmup 0 --rounds 1 --connections 4";

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  @TempDir Path dir;

  private int bench(String subjectFlags, String line) {
    List<String> args = new ArrayList<>(List.of(line.split(" ", -1)));
    args.addAll(List.of("--dir", dir.toString()));
    args.addAll(List.of("--subject", ServerProcess.redisBinary() + subjectFlags));
    return Bench.execute(new PrintWriter(out), new PrintWriter(err), args.toArray(String[]::new));
  }

  @AfterEach
  void nothingIsLeftBehind() {
    assertThat(dir).isEmptyDirectory();
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }

  @Test
  void printsARatioForEachChosenRow() {
    assertThat(bench("", "commands reads session --skewed --rows ^get$|lpush" + TINY))
        .as(err::toString)
        .isZero();
    assertThat(out.toString())
        .startsWith("# Redis ")
        .contains("## Commands: connections 4, pipeline 16")
        .containsPattern("\\| GET +\\| 1,000 strings .*\\dx .*\\dx \\|")
        .contains("| LPUSH", "## Commands in the process", "| Geometric mean")
        .doesNotContain("INCR", "Heavy reads");
  }

  @Test
  void storageSavesAndRestartsWithAllKeys() {
    assertThat(bench("", "storage --rows bgsave|restart" + TINY)).as(err::toString).isZero();
    assertThat(out.toString())
        .contains("p99.9 of writes", "peak memory", "from a snapshot", "from a log")
        .doesNotContain("NaN", "Infinity");
  }

  @Test
  void latencyAndMemoryHaveARatioForEachMeasure() {
    assertThat(bench("", "latency memory --scale 0.001" + TINY)).as(err::toString).isZero();
    assertThat(out.toString())
        .contains("| Growth", "| Snapshot", "| Mass expiry", "| Live heap", "| Resident")
        .doesNotContain("NaN", "Infinity");
  }

  @Test
  void errorReplyFailsTheRun() {
    assertThat(bench(" --maxmemory 1", "--rows ^get$" + TINY)).isEqualTo(1);
    assertThat(err.toString()).contains("failed: Error reply: OOM");
    assertThat(out.toString()).doesNotContain("| GET");
  }

  @Test
  void serverThatAnswersDifferentlyIsNotTimed() {
    String wrongGet = " --rename-command GET OLDGET --rename-command STRLEN GET";
    assertThat(bench(wrongGet, "--rows ^get$" + TINY)).isEqualTo(1);
    assertThat(err.toString()).contains("The servers disagree on the reply to GET");
  }

  @Test
  void serverThatDoesNotStartShowsItsOutput() {
    assertThat(bench(" --no-such-directive 1", "commands")).isEqualTo(1);
    assertThat(err.toString()).contains("did not start", "no-such-directive");
  }

  @ParameterizedTest
  @CsvSource({
    "writes, There is no suite writes",
    "--rows nothing, matches none of: SET existing",
    "--pipeline 0, '--pipeline must be at least 1, but is 0'",
    "--peer ./missing-server, missing-server"
  })
  void badCommandLineIsRefusedWithTheCause(String line, String message) {
    assertThat(bench("", line)).isEqualTo(1);
    assertThat(err.toString()).contains(message);
  }
}
