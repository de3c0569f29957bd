package dev.cinnabar.benchmarks.recipes;

import static dev.cinnabar.benchmarks.recipes.Job.unanswered;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.geo.Distance;
import dev.cinnabar.geo.Places;
import dev.cinnabar.geo.Position;
import dev.cinnabar.geo.Search;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.redisson.api.RGeo;
import org.redisson.api.RedissonClient;
import org.redisson.api.geo.GeoEntry;
import org.redisson.api.geo.GeoOrder;
import org.redisson.api.geo.GeoSearchArgs;
import org.redisson.api.geo.GeoUnit;

/** Places, spread evenly over a town of about 11 by 11 km. */
final class GeoJobs {
  private static final int SHOPS = 10_000;
  private static final int NEAREST = 10;
  private static final int KILOMETERS = 1;

  private GeoJobs() {}

  static List<Job<RedissonClient>> all() {
    return List.of(
        new Job<>("Move a place", "1,024 riders", GeoJobs::move, GeoJobs::move),
        new Job<>(
            "Find the nearest 10",
            "10,000 shops, 250 within the 1 km",
            GeoJobs::nearest,
            GeoJobs::nearest));
  }

  /** To six decimals, as a phone gives it. */
  private static Position somewhere(Random random) {
    return Position.latitude((48_800_000 + random.nextInt(100_000)) / 1e6)
        .longitude((2_250_000 + random.nextInt(150_000)) / 1e6);
  }

  private static Position somewhere() {
    return somewhere(ThreadLocalRandom.current());
  }

  private static Map<String, Position> shops() {
    Random random = new Random(1);
    Map<String, Position> shops = new HashMap<>();
    IntStream.range(0, SHOPS).forEach(n -> shops.put("shop-" + n, somewhere(random)));
    return shops;
  }

  private static Predicate<String> move(Cinnabar cinnabar) {
    Places riders = Places.of(cinnabar, "riders");
    return unanswered(id -> riders.put(id, somewhere()));
  }

  private static Predicate<String> move(RedissonClient redisson) {
    RGeo<String> riders = redisson.getGeo("riders");
    return unanswered(id -> riders.add(entry(id, somewhere())));
  }

  private static GeoEntry entry(String id, Position position) {
    return new GeoEntry(position.longitude(), position.latitude(), id);
  }

  private static Predicate<String> nearest(Cinnabar cinnabar) {
    Places shops = Places.of(cinnabar, "shops");
    shops.putAll(shops());
    Distance reach = Distance.ofKilometers(KILOMETERS);
    return id -> shops.nearest(Search.from(somewhere()).within(reach), NEAREST).size() == NEAREST;
  }

  private static Predicate<String> nearest(RedissonClient redisson) {
    RGeo<String> shops = redisson.getGeo("shops");
    shops.add(
        shops().entrySet().stream()
            .map(shop -> entry(shop.getKey(), shop.getValue()))
            .toArray(GeoEntry[]::new));
    return id -> {
      Position here = somewhere();
      GeoSearchArgs search =
          GeoSearchArgs.from(here.longitude(), here.latitude())
              .radius(KILOMETERS, GeoUnit.KILOMETERS)
              .order(GeoOrder.ASC)
              .count(NEAREST);
      return shops.searchWithDistance(search).size() == NEAREST;
    };
  }
}
