package dev.cinnabar.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void medianOfAnEvenCountLiesBetweenTheMiddleTwo() {
    assertThat(new Samples(List.of(4.0, 1.0, 2.0, 3.0))).hasToString("2.50 +-60%");
  }

  @Test
  void bestPeerOfACostIsTheLowest() {
    Comparison cost = Comparison.ofCost(List.of(List.of(2), List.of(8), List.of(6)), n -> n);
    assertThat(cost.bestPeer()).isEqualTo(2);
    assertThat(cost.ratio()).isEqualTo(3);
  }

  @Test
  void fastestPeerCountsRowByRowAndTheMeanIsGeometric() {
    Table table = new Table(List.of("Us", "A", "B"), List.of("ops"));
    List<List<Integer>> get = List.of(List.of(900, 800, 500), List.of(100), List.of(50));
    List<List<Integer>> set = List.of(List.of(1000), List.of(100), List.of(2000));
    table.add("GET", "few", Comparison.ofRate(get, n -> n));
    table.add("SET", "many", Comparison.ofRate(set, n -> n));
    table.addMean();
    assertThat(table)
        .hasToString(
            """
            | Row            | Data |   Us, ops | Best peer | Ratio |
            | -------------- | ---- | --------: | --------: | ----: |
            | GET            | few  | 800 +-25% |   100 (A) | 8.00x |
            | SET            | many |     1,000 | 2,000 (B) | 0.50x |
            | Geometric mean |      |           |           | 2.00x |
            """);
  }
}
