package dev.cinnabar.cli.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each folder under {@code stored-recipes} is a data directory that a release wrote, and that every
 * later one must read. {@code -Dstored.recipes=0.2} writes that of a release, in place of any that
 * has the name.
 */
class StoredRecipesTest {
  private static final Path FIXTURES = Path.of("src/test/resources/stored-recipes");
  private static final Instant WRITTEN = Instant.parse("2026-01-15T12:00:00Z");

  @TempDir Path folder;

  @BeforeAll
  static void writeIfAsked(@TempDir Path scratch) throws IOException {
    String release = System.getProperty("stored.recipes");
    if (release != null) {
      assertThat(release).as("stored.recipes").matches("\\d+(\\.\\d+)+");
      Path fixture = Files.createDirectories(FIXTURES.resolve(release));
      ServerProcess.deleteTree(fixture);
      EveryRecipe.writeTo(fixture, scratch, at(WRITTEN, scratch), WRITTEN);
    }
  }

  private static Cinnabar.Builder at(Instant time, Path directory) {
    return Cinnabar.builder("file:" + directory).clock(new ManualClock(time));
  }

  @Test
  void dataOfEveryReleaseGivesItsAnswers() throws IOException {
    List<Path> fixtures;
    try (Stream<Path> all = Files.list(FIXTURES)) {
      fixtures = all.filter(Files::isDirectory).toList();
    }
    assertThat(fixtures).isNotEmpty();
    for (Path fixture : fixtures) {
      Path copy = folder.resolve(fixture.getFileName());
      Migrations.copyTree(fixture, copy);
      try (Cinnabar cinnabar = at(WRITTEN.plusSeconds(60), copy).open()) {
        EveryRecipe sample = new EveryRecipe(cinnabar, WRITTEN);
        sample.check();
        sample.resume();
      }
    }
  }
}
