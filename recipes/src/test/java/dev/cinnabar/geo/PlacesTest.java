package dev.cinnabar.geo;

import static dev.cinnabar.geo.Distance.ofKilometers;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlacesTest {
  private static final Position HERE = Position.latitude(48.8584).longitude(2.2945);

  private static Position eastOfHere(double degrees) {
    return Position.latitude(HERE.latitude()).longitude(HERE.longitude() + degrees);
  }

  private static List<String> ids(List<Nearby> places) {
    return places.stream().map(Nearby::id).toList();
  }

  @OnEveryBackend
  void documentedExample(Store store) {
    Cinnabar cinnabar = store.open();

    var shops = Places.of(cinnabar, "shops");
    shops.put("bakery", Position.latitude(48.8584).longitude(2.2945));
    shops.put("florist", Position.latitude(48.8606).longitude(2.3376));
    Optional<Distance> apart = shops.distance("bakery", "florist");

    Position here = Position.latitude(48.8566).longitude(2.3522);
    Search nearby = Search.from(here).within(Distance.ofKilometers(5));
    List<Nearby> three = shops.nearest(nearby, 3); // id(), position(), distance()
    Page<Nearby> page = shops.search(nearby, Cursor.first(20));

    assertThat(apart.orElseThrow().kilometers()).isCloseTo(3.16, within(0.01));
    assertThat(ids(three)).containsExactly("florist", "bakery");
    assertThat(page).isEqualTo(Page.last(three));
    assertThat(shops.position("bakery")).contains(HERE);
    assertThat(shops.geohash("bakery")).contains(HERE.geohash());
    assertThat(shops.distance("bakery", "nobody")).isEmpty();
    assertThat(shops.nearest(nearby, 0)).isEmpty();
  }

  @OnEveryBackend
  void documentedRiders(Store store) {
    Cinnabar cinnabar = store.open();
    Position here = HERE;
    Set<String> busy = Set.of("rider-7");

    var riders = Places.builder(cinnabar, "riders").expireAfterWrite(Duration.ofMinutes(2)).build();
    riders.put("rider-7", here);
    Search free = Search.from(here).filter(rider -> !busy.contains(rider.id()));
    List<Nearby> nearestFree = riders.nearest(free, 3);

    assertThat(nearestFree).isEmpty();
    assertThat(store.keys()).hasSize(3);
    assertThat(store.keysWithoutTtl()).isEmpty();
  }

  @OnEveryBackend
  void filterAppliesBeforeTheLimitAndSeesNoMoreThanItMust(Store store) {
    Places riders = Places.of(store.open(), "riders");
    Map<String, Position> line = new HashMap<>();
    for (int i = 0; i < 1000; i++) {
      line.put(Integer.toString(i), eastOfHere(i * 0.001));
    }
    riders.putAll(line);
    List<Nearby> asked = new ArrayList<>();
    Search search = Search.from("0").filter(asked::add).filter(r -> r.id().endsWith("00"));

    assertThat(ids(riders.nearest(search, 3))).containsExactly("100", "200", "300");
    assertThat(asked).hasSize(300);
  }

  @OnEveryBackend
  void searchFromAPlaceOmitsOnlyThatPlace(Store store) {
    Places places = Places.of(store.open(), "{places}");
    AwkwardIds.ALL.forEach(id -> assertThat(places.put(id, HERE)).isTrue());
    places.put("", HERE);
    List<String> sorted = AwkwardIds.ALL.stream().sorted().toList();

    assertThat(ids(places.nearest(Search.from("").within(ofKilometers(0)), 100))).isEqualTo(sorted);
    for (String id : AwkwardIds.ALL) {
      assertThat(ids(places.nearest(Search.from(id), 100))).hasSize(10).doesNotContain(id);
    }
    assertThat(places.nearest(Search.from("nobody"), 5)).isEmpty();
    assertThat(places.search(Search.from("nobody"), Cursor.first(5)).next()).isEmpty();
  }

  @OnEveryBackend
  void pagesKeepTheirCenterAndOrderWhilePlacesChange(Store store) {
    Places places = Places.of(store.open(), "places");
    places.putAll(Map.of("me", HERE, "a", eastOfHere(1), "b", eastOfHere(2), "c", eastOfHere(3)));
    Page<Nearby> first = places.search(Search.from("me"), Cursor.first(1));

    assertThat(places.put("me", eastOfHere(9))).isFalse();
    assertThat(places.remove("a")).isTrue();
    places.put("nearer", eastOfHere(0.5));
    Cursor rest = new Cursor(first.next().orElseThrow().token(), 5);

    assertThat(ids(first.items())).containsExactly("a");
    assertThat(ids(places.search(Search.from("me"), rest).items())).containsExactly("b", "c");
    assertThatIllegalArgumentException().isThrownBy(() -> places.search(Search.from("b"), rest));
  }

  @OnEveryBackend
  void stalePlaceIsAbsentForEveryCallOfEveryClient(Store store) {
    Cinnabar cinnabar = store.open();
    Places lasting = Places.of(store.open(), "riders");
    Places brief = Places.builder(cinnabar, "riders").expireAfterWrite(ofMillis(30)).build();
    Places hourly = Places.builder(cinnabar, "riders").expireAfterWrite(ofHours(1)).build();
    hourly.put("ann", eastOfHere(1));
    lasting.put("depot", eastOfHere(2));
    brief.putAll(Map.of("bob", HERE, "cat", HERE, "dan", HERE));
    store.pass(ofMillis(31));

    assertThat(ids(lasting.nearest(Search.from(HERE), 2))).containsExactly("ann", "depot");
    assertThat(lasting.nearest(Search.from("bob"), 2)).isEmpty();
    assertThat(lasting.position("bob")).isEmpty();
    assertThat(lasting.count()).isEqualTo(2);
    assertThat(lasting.remove("bob")).isFalse();
    assertThat(store.keysWithoutTtl()).hasSize(3);

    assertThat(hourly.put("cat", HERE)).isTrue();
    assertThat(lasting.remove("depot")).isTrue();
    assertThat(store.keysWithoutTtl()).isEmpty();
    assertThat(cinnabar.call("HLEN", store.keys().lastKey()).asLong()).isEqualTo(2);
    assertThat(lasting.removeAll(List.of("ann", "cat", "cat"))).isEqualTo(2);
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void bulkCallsTakeTwentyThousandPlaces(Store store) {
    Places places = Places.of(store.open(), "places");
    Map<String, Position> many = new HashMap<>();
    for (int i = 0; i < 20_000; i++) {
      many.put("place" + i, eastOfHere(i / 1000.0));
    }
    assertThat(places.putAll(many)).isEqualTo(20_000);
    assertThat(places.positionsOfAll(many.keySet())).isEqualTo(many);
    assertThat(places.removeAll(many.keySet())).isEqualTo(20_000);
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void geohashAndDistanceAreThoseOfTheGeoCommands(Store store) {
    Cinnabar cinnabar = store.open();
    String key = store.namespace() + ":raw";
    Position rio = Position.latitude(-22.9519).longitude(-43.2105);
    cinnabar.call("GEOADD", key, 2.2945, 48.8584, "paris", -43.2105, -22.9519, "rio");

    assertThat(cinnabar.call("GEOHASH", key, "paris", "rio").asStrings())
        .extracting(hash -> hash.substring(0, 9))
        .containsExactly(HERE.geohash().substring(0, 9), rio.geohash().substring(0, 9));
    assertThat(HERE.distanceTo(rio).meters())
        .isCloseTo(cinnabar.call("GEODIST", key, "paris", "rio").asDouble(), within(1.0));
    assertThat(Position.latitude(90).longitude(180).geohash()).isEqualTo("zzzzzzzzzzz");
  }

  @Test
  void badInputIsRefusedWithItsValue() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      Places places = Places.of(cinnabar, "places");
      Search search = Search.from(HERE);
      Map<String, Runnable> calls =
          Map.of(
              "latitude is 116.4", () -> Position.latitude(116.4),
              "latitude is NaN", () -> Position.latitude(Double.NaN),
              "longitude is -180.01", () -> Position.latitude(0).longitude(-180.01),
              "meters is -1000.0", () -> ofKilometers(-1),
              "meters is Infinity", () -> Distance.ofMiles(Double.POSITIVE_INFINITY),
              "limit is 1001", () -> places.nearest(search, 1001),
              "limit is -1", () -> places.nearest(search, -1),
              "cursor is 'forged'", () -> places.search(search, new Cursor("forged", 5)),
              "expireAfterWrite is PT0S",
                  () -> Places.builder(cinnabar, "p").expireAfterWrite(Duration.ZERO));
      calls.forEach(
          (message, call) ->
              assertThatIllegalArgumentException()
                  .isThrownBy(call::run)
                  .withMessageContaining(message));
    }
  }
}
