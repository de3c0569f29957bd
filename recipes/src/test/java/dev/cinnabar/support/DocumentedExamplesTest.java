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
import org.junit.jupiter.api.Test;

/** An example in the docs is code that a test runs, line for line, apart from indentation. */
class DocumentedExamplesTest {
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^ *```java\\R(.*?)^ *```");
  private static final Path ROOT = Path.of("..");

  @Test
  void everyJavaBlockOfTheManualIsPartOfATest() throws IOException {
    List<String> tests =
        read(ROOT, "Test.java").stream().map(DocumentedExamplesTest::withoutIndentation).toList();
    List<String> examples =
        read(ROOT.resolve("docs"), ".md").stream()
            .flatMap(page -> JAVA_BLOCK.matcher(page).results())
            .map(block -> withoutIndentation(block.group(1)))
            .toList();

    assertThat(examples).isNotEmpty();
    assertThat(examples)
        .filteredOn(example -> tests.stream().noneMatch(test -> test.contains(example)))
        .as("examples that no class named *Test holds")
        .isEmpty();
  }

  private static List<String> read(Path folder, String ending) throws IOException {
    List<String> texts = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(ending)).toList()) {
        texts.add(Files.readString(file));
      }
    }
    return texts;
  }

  /** Starts and ends with a line break, so that only whole lines match. */
  private static String withoutIndentation(String code) {
    return code.lines().map(String::strip).collect(joining("\n", "\n", "\n"));
  }
}
