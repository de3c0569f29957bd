package dev.cinnabar.support;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An example in the docs is code that a test runs, line for line, apart from indentation. */
class DocumentedExamplesTest {
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^ *```java\\R(.*?)^ *```");

  @ParameterizedTest
  @ValueSource(
      strings = {"recipes.md", "cache.md", "coordination.md", "limits-and-ids.md", "analytics.md"})
  void everyJavaBlockIsPartOfATest(String page) throws IOException {
    List<String> tests = testSources();
    List<String> examples =
        JAVA_BLOCK
            .matcher(Files.readString(Path.of("../docs", page)))
            .results()
            .map(block -> withoutIndentation(block.group(1)))
            .toList();

    assertThat(examples).as("examples in %s", page).isNotEmpty();
    assertThat(examples)
        .filteredOn(example -> tests.stream().noneMatch(test -> test.contains(example)))
        .as("examples in %s that no class named *Test holds", page)
        .isEmpty();
  }

  private static List<String> testSources() throws IOException {
    List<String> sources = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("src/test/java"))) {
      for (Path file : files.filter(path -> path.toString().endsWith("Test.java")).toList()) {
        sources.add(withoutIndentation(Files.readString(file)));
      }
    }
    return sources;
  }

  /** Starts and ends with a line break, so that only whole lines match. */
  private static String withoutIndentation(String code) {
    return code.lines().map(String::strip).collect(joining("\n", "\n", "\n"));
  }
}
