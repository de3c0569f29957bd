package dev.cinnabar.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.benchmarks.process.Lineup;
import dev.cinnabar.benchmarks.process.Program;
import dev.cinnabar.benchmarks.process.Server;
import dev.cinnabar.testing.ServerProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowsTest {
  @Test
  void everyRowFindsTheDataThatItAsksFor(@TempDir Path dir) throws Exception {
    List<Row> rows =
        Stream.of(Rows.commands(1000), Rows.reads(20_000), Rows.scripts(1000))
            .flatMap(List::stream)
            .toList();
    Program redis = new Program("Redis", List.of(ServerProcess.redisBinary()));
    try (Lineup servers = new Lineup(List.of(redis), Server.MEMORY_ONLY, dir)) {
      for (Row row : rows) {
        Workload workload = new Workload(row, 16);
        servers.prepare(workload::reset);
        String reply = servers.interleave(1, workload::probe).get(0).get(0).toString();
        if (row.name().matches("HSET.*|GEOADD")) {
          assertThat(reply).as("added by " + row.name()).isEqualTo(":0");
        } else {
          assertThat(reply).as(row.name()).isNotIn("nil", "[]", ":0");
        }
      }
    }
  }
}
