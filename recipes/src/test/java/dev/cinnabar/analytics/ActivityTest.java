package dev.cinnabar.analytics;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ActivityTest {
  private static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");
  private static final LocalDate TODAY = LocalDate.of(2027, 1, 10);

  private final ManualClock clock = new ManualClock(TODAY.atStartOfDay(ZONE).toInstant());

  private Cinnabar open(Store store) {
    return store.open(builder -> builder.clock(clock));
  }

  private static List<String> users(int count) {
    return IntStream.range(0, count).mapToObj(i -> new UUID(i, i).toString()).toList();
  }

  @OnEveryBackend
  void documentedExample(Store store) {
    Cinnabar cinnabar = open(store);
    ZoneId zone = ZONE;
    LocalDate today = TODAY;

    var active = Activity.of(cinnabar, "app", zone);
    active.markAll(List.of("ann", "bob"), today.minusDays(1));
    active.mark("ann");
    active.mark("1800000000000000001", today);

    long monthly = active.count(today.withDayOfMonth(1), today); // 3
    long twoDaysRunning = active.countRunning(2, today.minusDays(6), today); // 1
    List<Cohort> table = active.retentionTable(today.minusDays(1), today);
    double cameBackNextDay = table.get(0).share(1); // 0.5

    assertThat(monthly).isEqualTo(3);
    assertThat(twoDaysRunning).isOne();
    assertThat(cameBackNextDay).isEqualTo(0.5);
    assertThat(table)
        .containsExactly(
            new Cohort(today.minusDays(1), 2, List.of(2L, 1L)), new Cohort(today, 1, List.of(1L)));
    assertThat(active.mark("ann")).isFalse();
  }

  @OnEveryBackend
  void agreesWithAMapOfSetsWhenDaysComeInAnyOrder(Store store) {
    Activity active = Activity.of(open(store), "app", ZONE);
    Map<String, NavigableSet<LocalDate>> model = new HashMap<>();
    List<String> users = Stream.concat(users(300).stream(), AwkwardIds.ALL.stream()).toList();
    Random random = new Random(11);
    for (int i = 0; i < 30; i++) {
      LocalDate day = TODAY.minusDays(random.nextInt(14));
      List<String> some = random.ints(150, 0, users.size()).mapToObj(users::get).toList();
      String one = some.get(0);
      boolean isNew = model.computeIfAbsent(one, id -> new TreeSet<>()).add(day);
      assertThat(active.isActive(one, day)).isEqualTo(!isNew);
      assertThat(active.mark(one, day)).isEqualTo(isNew);
      assertThat(active.markAll(some, day))
          .isEqualTo(
              some.stream()
                  .filter(user -> model.computeIfAbsent(user, id -> new TreeSet<>()).add(day))
                  .count());
    }
    for (int i = 0; i < 12; i++) {
      LocalDate last = TODAY.minusDays(random.nextInt(5));
      LocalDate first = last.minusDays(i);
      int running = 1 + random.nextInt(i + 1);
      assertThat(active.count(first, last)).isEqualTo(countRunning(model, 1, first, last));
      assertThat(active.countRunning(running, first, last))
          .isEqualTo(countRunning(model, running, first, last));
    }
    LocalDate first = TODAY.minusDays(11);
    assertThat(active.retentionTable(first, TODAY))
        .isEqualTo(first.datesUntil(TODAY.plusDays(1)).map(day -> cohort(model, day)).toList());
  }

  private static long countRunning(
      Map<String, NavigableSet<LocalDate>> model, int running, LocalDate first, LocalDate last) {
    return model.values().stream()
        .map(days -> days.subSet(first, true, last, true))
        .filter(days -> days.stream().anyMatch(day -> hasRun(days, day, running)))
        .count();
  }

  private static boolean hasRun(Set<LocalDate> days, LocalDate from, int length) {
    return from.datesUntil(from.plusDays(length)).allMatch(days::contains);
  }

  private static Cohort cohort(Map<String, NavigableSet<LocalDate>> model, LocalDate first) {
    var members = model.values().stream().filter(days -> days.first().equals(first)).toList();
    List<Long> active =
        first
            .datesUntil(TODAY.plusDays(1))
            .map(day -> members.stream().filter(days -> days.contains(day)).count())
            .toList();
    return new Cohort(first, members.size(), active);
  }

  @OnEveryBackend
  void twentyThousandIdsCostABitADayAndAreCountedInSlices(Store store) {
    Cinnabar cinnabar = open(store);
    Activity active = Activity.builder(cinnabar, "app", ZONE).shards(1).build();
    List<String> users = users(20_000);
    assertThat(active.markAll(users.subList(0, 19_000), TODAY.minusDays(1))).isEqualTo(19_000);
    assertThat(active.markAll(users.subList(17_000, 20_000), TODAY)).isEqualTo(3_000);
    Set<String> keys = store.keys().keySet();

    // So many days make the slices narrower than these bitmaps.
    assertThat(active.count(TODAY.minusDays(2047), TODAY)).isEqualTo(20_000);
    assertThat(active.countRunning(2, TODAY.minusDays(1), TODAY)).isEqualTo(2_000);
    assertThat(store.keys().keySet()).isEqualTo(keys);
    assertThat(cinnabar.call("STRLEN", keyEnding(store, ".2027-01-10")).asLong()).isEqualTo(2_500);
  }

  @Test
  void cohortsSpanSlices() {
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      Activity active = Activity.builder(cinnabar, "app", ZONE).shards(1).build();
      List<String> users = users(50_001);
      active.markAll(users, TODAY.minusDays(1));
      active.markAll(users.subList(40_000, 50_001), TODAY);

      assertThat(active.retentionTable(TODAY.minusDays(365), TODAY))
          .filteredOn(cohort -> cohort.size() > 0)
          .containsExactly(new Cohort(TODAY.minusDays(1), 50_001, List.of(50_001L, 10_001L)));
    }
  }

  @OnEveryBackend
  void clientsThatMeetAnIdAtOnceGiveItOneNumber(Store store) {
    List<String> users = users(200);
    List<Activity> clients = Stream.of(1, 2).map(i -> Activity.of(open(store), "a", ZONE)).toList();
    List<Long> marked = Crowd.run(6, i -> clients.get(i % 2).markAll(users, TODAY));

    assertThat(marked.stream().mapToLong(Long::longValue).sum()).isEqualTo(200);
    assertThat(clients.get(0).count(TODAY)).isEqualTo(200);
  }

  @OnEveryBackend
  void onlyWhatHasNoDateStays(Store store) {
    Activity active = Activity.builder(open(store), "app", ZONE).retention(ofDays(7)).build();
    active.mark("ann", TODAY.minusDays(1));

    assertThat(store.keysWithoutTtl())
        .extracting(key -> key.substring(key.indexOf('}') + 1))
        .containsExactlyInAnyOrder(".ids", ".first-days", ".settings");
    assertThat(store.keys().get(keyEnding(store, ".2027-01-09")).orElseThrow())
        .isBetween(ofDays(7).minus(ofHours(1)), ofDays(7));
  }

  @OnEveryBackend
  void nameAloneFindsTheZoneAndRetention(Store store) {
    Cinnabar console = open(store);
    assertThat(Activity.find(console, "app")).isEmpty();
    assertThat(store.allKeys()).isEmpty();
    Activity.builder(open(store), "app", ZONE).retention(ofDays(7)).build().mark("ann");

    Activity found = Activity.find(console, "app").orElseThrow();
    assertThat(found.today()).isEqualTo(TODAY);
    assertThat(found.retentionTable(TODAY, TODAY).get(0).size()).isOne();
    assertThatIllegalArgumentException().isThrownBy(() -> found.mark("a", TODAY.minusDays(8)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Activity.of(console, "app", ZoneOffset.UTC).mark("bob"))
        .withMessageContaining("The zone is Z, but app keeps its days in Asia/Shanghai");
  }

  @OnEveryBackend
  void badInputIsRefusedByNameAndWritesNothing(Store store) {
    Activity active = Activity.of(open(store), "app", ZONE);
    Map<String, Runnable> calls =
        Map.of(
            "2027-01-11", () -> active.mark("ann", TODAY.plusDays(1)),
            "2027-01-12", () -> active.markAll(List.of("ann"), TODAY.plusDays(2)),
            "2027-01-13", () -> active.retentionTable(TODAY, TODAY.plusDays(3)),
            "2025-01-10 is past its retention", () -> active.mark("ann", TODAY.minusYears(2)),
            "2027-01-10 to 2027-01-09", () -> active.count(TODAY, TODAY.minusDays(1)),
            "daysInARow is 2", () -> active.countRunning(2, TODAY, TODAY),
            "is 367", () -> active.retentionTable(TODAY.minusDays(366), TODAY));
    calls.forEach(
        (message, call) ->
            assertThatIllegalArgumentException()
                .isThrownBy(call::run)
                .withMessageContaining(message));
    assertThat(active.count(TODAY.minusDays(30), TODAY)).isZero();
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void fullShardRefusesNewIdsAndServesTheOld(Store store) {
    Cinnabar cinnabar = open(store);
    Activity active = Activity.builder(cinnabar, "app", ZONE).shards(1).build();
    active.mark("ann", TODAY.minusDays(1));
    String firstDays = keyEnding(store, ".first-days");
    cinnabar.call("SETRANGE", firstDays, 2 * Roster.CAPACITY - 3, "\0");

    assertThat(active.markAll(Collections.nCopies(2, "last"), TODAY)).isOne();
    assertThatExceptionOfType(RefusedException.class)
        .isThrownBy(() -> active.mark("bob"))
        .withMessageContaining("at most 8388608 ids");
    assertThat(active.mark("ann")).isTrue();
    assertThat(active.count(TODAY.minusDays(1), TODAY)).isEqualTo(2);
    cinnabar.call("UNLINK", firstDays);
  }

  private static String keyEnding(Store store, String end) {
    return store.keys().keySet().stream().filter(key -> key.endsWith(end)).findAny().orElseThrow();
  }
}
