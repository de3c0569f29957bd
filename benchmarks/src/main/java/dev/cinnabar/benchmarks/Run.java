package dev.cinnabar.benchmarks;

import dev.cinnabar.benchmarks.process.Lineup;
import dev.cinnabar.benchmarks.process.Program;
import dev.cinnabar.benchmarks.report.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;

/**
 * What the suites of one invocation share.
 *
 * @param programs the subject, then its peers
 * @param out takes the Markdown
 * @param progress takes a line for each row as it is measured
 */
record Run(Options options, List<Program> programs, PrintWriter out, PrintWriter progress) {
  Lineup start(List<String> storage) throws IOException {
    return new Lineup(programs, storage, options.dir);
  }

  List<String> names() {
    return programs.stream().map(Program::name).toList();
  }

  void print(String heading, Table table) {
    print(heading, table.toString());
  }

  void print(String heading, String table) {
    out.printf("%n## %s%n%n%s", heading, table).flush();
  }
}
