package dev.cinnabar.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class GrowthSuiteTest {
  private final GrowthSuite suite = new GrowthSuite();

  private String run(String rows) {
    Options options = new Options();
    options.keys = 1000;
    options.seconds = 0.1;
    options.rounds = 1;
    options.rows = Pattern.compile(rows);
    StringWriter out = new StringWriter();
    suite.run(
        new Run(options, List.of(), new PrintWriter(out), new PrintWriter(Writer.nullWriter())));
    return out.toString();
  }

  @Test
  void everyRowRunsWithoutAnError() {
    assertThat(run(".*")).containsPattern("\n" + suite.rowNames().size() + " rows, \\d+ flagged");
  }

  @Test
  void chosenRowFindsTheDataOfEarlierStages() {
    assertThat(run("^SPOP .* most deleted"))
        .containsPattern("\\| SPOP s +\\| a set, most deleted \\| 2,000 \\|")
        .contains("\n1 rows, ");
  }
}
