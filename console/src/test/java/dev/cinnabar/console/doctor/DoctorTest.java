package dev.cinnabar.console.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.Pipeline;
import dev.cinnabar.console.Stage;
import dev.cinnabar.console.Stage.Kind;
import dev.cinnabar.console.doctor.Report.BigKey;
import dev.cinnabar.console.doctor.Report.Finding;
import dev.cinnabar.console.doctor.Report.Share;
import dev.cinnabar.step.Reply;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DoctorTest {
  private static Report examine(Cinnabar store) throws InterruptedException {
    return Doctor.examine(
        store, Doctor.Limits.USUAL, soFar -> assertThat(soFar.complete()).isFalse());
  }

  private static void addSet(Pipeline data, String key, int members) {
    data.add(Stream.concat(Stream.of("SADD", key), IntStream.range(0, members).boxed()).toArray());
  }

  @ParameterizedTest
  @EnumSource(names = {"ENGINE", "REDIS"})
  void findsEachKindOfTroubleAndSaysWhatToDo(Kind kind) throws InterruptedException {
    try (Stage stage = Stage.on(kind)) {
      Pipeline data = stage.admin.pipeline();
      long deadline = Instant.now().getEpochSecond() + 3600;
      IntStream.range(0, 1196)
          .forEach(i -> data.add("SET", "cache:page:" + i + ":html", i, "EXAT", deadline));
      data.add("SET", "blob:over", "x".repeat(10_241)).add("SET", "blob:at", "x".repeat(10_240));
      addSet(data, "fans:over", 10_001);
      addSet(data, "fans:at", 10_000);
      data.run().forEach(Reply::orThrow);
      stage.everywhere(
          "CONFIG SET maxmemory 100mb maxmemory-policy allkeys-lru slowlog-log-slower-than 0");
      stage.everywhere("KEYS absent");
      stage.everywhere("CONFIG SET slowlog-log-slower-than -1");

      Report report = examine(stage.admin);

      assertThat(report.findings())
          .allMatch(finding -> !finding.advice().isBlank() && !finding.evidence().isEmpty())
          .map(Finding::title)
          .contains(
              "2 big keys",
              "1,196 keys expire in the same second",
              "4 keys without a TTL (0%)",
              "Keys may be evicted",
              "A crash loses writes",
              "The slow log is off",
              "1 slow call of KEYS")
          .doesNotContain("Memory has no limit", "Memory is nearly full");
      assertThat(report.bigKeys())
          .extracting(BigKey::name, BigKey::length)
          .containsExactly(tuple("fans:over", 10_001L), tuple("blob:over", 10_241L));
      assertThat(report.byPrefix())
          .extracting(Share::name, Share::keys, Share::keysWithoutTtl)
          .containsOnly(
              tuple("cache:page:*", 1196L, 0L), tuple("blob:*", 2L, 2L), tuple("fans:*", 2L, 2L));
      assertThat(report.byType())
          .extracting(Share::name, Share::keys)
          .containsOnly(tuple("string", 1198L), tuple("set", 2L));
      assertThat(report.measures())
          .hasSameSizeAs(Measure.values())
          .containsEntry("risky-settings", 3.0);
    }
  }

  @Test
  void whatIsDeniedIsReportedAndHasNoMeasure() throws InterruptedException {
    try (Stage stage = Stage.on(Kind.ENGINE)) {
      stage.everywhere("SET k v");
      stage.everywhere("ACL SETUSER blind on >pw +@read");
      stage.everywhere("ACL SETUSER mute on >pw ~* +ping");
      for (String user : new String[] {"blind", "mute"}) {
        try (Cinnabar store = stage.store.get().login(user, "pw").open()) {
          Report report = examine(store);

          assertThat(report.measures()).isEmpty();
          assertThat(report.notChecked()).hasSize(5).allMatch(reason -> reason.contains("NOPERM"));
        }
      }
    }
  }

  @Test
  void bigKeyWhoseLengthIsDeniedDoesNotPassForASmallOne() throws InterruptedException {
    try (Stage stage = Stage.on(Kind.ENGINE)) {
      stage.everywhere("SETRANGE big 20000 x");
      stage.everywhere("ACL SETUSER ann on >pw ~* +@all -strlen");
      try (Cinnabar store = stage.store.get().login("ann", "pw").open()) {
        Report report = examine(store);
        assertThat(report.measures()).doesNotContainKey("big-keys").containsKey("no-ttl-percent");
        assertThat(report.notChecked()).singleElement().asString().startsWith("Big keys: NOPERM");
      }
    }
  }

  @Test
  void steadyExpiryIsNoFindingButABurstAmongVeryManySecondsIs() {
    long now = Instant.now().toEpochMilli();
    byte[] key = "k".getBytes(UTF_8);
    Deadlines steady = new Deadlines();
    IntStream.range(0, 120_000).forEach(i -> steady.add(now + i / 2, key));
    Deadlines burst = new Deadlines();
    IntStream.range(0, 250_000).forEach(i -> burst.add(now + (i % 100 == 0 ? 7 : i) * 1000L, key));

    Notes notes = new Notes();
    steady.conclude(notes);
    assertThat(notes.findings).isEmpty();
    burst.conclude(notes);
    assertThat(notes.findings).hasSize(1);
    assertThat(notes.measures.get("expiring-together")).isBetween(2498.0, 2501.0);
  }

  @Test
  void tooManyPrefixesAreFoldedWithoutLosingAKey() {
    Prefixes prefixes = new Prefixes();
    IntStream.range(0, 30_000)
        .mapToObj(i -> "user:n" + i + ":cart")
        .forEach(key -> prefixes.add(key.getBytes(UTF_8), new Share("", 1, 2, 0)));

    assertThat(prefixes.shares()).containsExactly(new Share("user:*", 30_000, 60_000, 0));
  }
}
