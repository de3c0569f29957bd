package dev.cinnabar.benchmarks.growth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.Session;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScenarioTest {
  /** These have the category read or write, but hold no keys or are refused. */
  private static final String NO_DATA = "function\\|.*|migrate|lolwut";

  @Test
  void everyCommandOnDataHasARow() {
    List<String> rows =
        Scenario.all().stream()
            .flatMap(scenario -> scenario.stages().stream())
            .flatMap(stage -> stage.probes().stream())
            .map(probe -> probe.command().toLowerCase(Locale.ROOT) + " ")
            .toList();
    try (Engine engine = Engine.inMemory();
        Session session = engine.session()) {
      List<String> commands =
          Stream.of("read", "write")
              .map(category -> session.call("COMMAND", "LIST", "FILTERBY", "ACLCAT", category))
              .flatMap(names -> names.asStrings().stream())
              .filter(name -> !name.matches(NO_DATA))
              .map(name -> name.replace('|', ' ') + " ")
              .toList();
      assertThat(commands).contains("get ", "xgroup create ");
      assertThat(commands)
          .filteredOn(command -> rows.stream().noneMatch(row -> row.startsWith(command)))
          .isEmpty();
    }
  }

  @Test
  void eachOrderAllowsItsOwnGrowthAndNotTheNextPower() {
    assertThat(Order.parse("1").allows(1)).isTrue();
    assertThat(Order.parse("log n").allows(10)).isFalse();
    assertThat(Order.parse("n").allows(10)).isTrue();
    assertThat(Order.parse("n log n").allows(100)).isFalse();
  }
}
