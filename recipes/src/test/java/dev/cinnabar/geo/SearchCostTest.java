package dev.cinnabar.geo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.support.ProxiedRedis;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Counts what searches make a real Redis do, which unlike their time is the same on any machine.
 */
class SearchCostTest {
  @Test
  void hugeRadiusIsOneSmallStepAndALongSearchIsManyOfThem() {
    try (ProxiedRedis redis = ProxiedRedis.start()) {
      Cinnabar cinnabar = redis.openDirect();
      Places places = Places.of(cinnabar, "places");
      Random random = new Random(1);
      Map<String, Position> many = new HashMap<>();
      for (int i = 0; i < 20_000; i++) {
        many.put(
            "p" + i, Position.latitude(random.nextDouble(30, 60)).longitude(random.nextDouble(40)));
      }
      places.putAll(many);
      Search everywhere = Search.from("p0").within(Distance.ofKilometers(20_000));
      places.nearest(everywhere, 1);

      cinnabar.call("CONFIG", "RESETSTAT");
      assertThat(places.nearest(everywhere, 10)).hasSize(10);
      assertThat(calls(cinnabar, "evalsha_ro")).isOne();
      assertThat(calls(cinnabar, "zrange")).isLessThan(10);

      cinnabar.call("CONFIG", "RESETSTAT");
      assertThat(places.nearest(everywhere.filter(place -> false), 10)).isEmpty();
      assertThat(calls(cinnabar, "evalsha_ro")).isBetween(20_000L / 500, 20_000L / 100);
    }
  }

  private static long calls(Cinnabar cinnabar, String command) {
    return Pattern.compile("cmdstat_" + command + ":calls=(\\d+)")
        .matcher(cinnabar.call("INFO", "commandstats").asString())
        .results()
        .mapToLong(match -> Long.parseLong(match.group(1)))
        .sum();
  }
}
