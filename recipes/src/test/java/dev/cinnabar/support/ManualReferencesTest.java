package dev.cinnabar.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the manual points at exists. */
class ManualReferencesTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
  private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!\\w+:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
  private static final Pattern NAMED_TEST = Pattern.compile("`(\\w+Test\\.\\w+)`");
  private static final Pattern DECLARED_TEST = Pattern.compile("void (\\w+)\\(");

  @Test
  void everyTestOnThePageOfLimitsExists() throws IOException {
    Set<String> declared = new HashSet<>();
    for (Path file : files(ROOT, Integer.MAX_VALUE, "Test.java")) {
      String prefix = file.getFileName().toString().replaceFirst("java$", "");
      found(DECLARED_TEST, Files.readString(file)).forEach(name -> declared.add(prefix + name));
    }
    List<String> named = found(NAMED_TEST, prose(ROOT.resolve("docs/limits.md")));

    assertThat(named).isNotEmpty().filteredOn(test -> !declared.contains(test)).isEmpty();
  }

  @Test
  void everyRelativeLinkAndAnchorResolves() throws IOException {
    List<Path> pages = new ArrayList<>(files(ROOT, 1, ".md"));
    pages.addAll(files(ROOT.resolve("docs"), Integer.MAX_VALUE, ".md"));
    List<String> broken = new ArrayList<>();
    int links = 0;
    for (Path page : pages) {
      for (String link : found(RELATIVE_LINK, prose(page))) {
        links++;
        if (!resolves(page, link)) {
          broken.add(ROOT.relativize(page) + ": " + link);
        }
      }
    }

    assertThat(links).isPositive();
    assertThat(broken).isEmpty();
  }

  private static boolean resolves(Path page, String link) throws IOException {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
    return Files.exists(target) && (parts.length == 1 || anchors(target).contains(parts[1]));
  }

  /**
   * As GitHub makes them: without punctuation, and with a number if the heading has come before.
   */
  private static Set<String> anchors(Path page) throws IOException {
    Set<String> anchors = new HashSet<>();
    for (String heading : found(HEADING, prose(page))) {
      String plain =
          heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-');
      String anchor = plain;
      for (int repeat = 1; !anchors.add(anchor); repeat++) {
        anchor = plain + "-" + repeat;
      }
    }
    return anchors;
  }

  private static String prose(Path page) throws IOException {
    return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
  }

  private static List<String> found(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).toList();
  }

  private static List<Path> files(Path folder, int depth, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(folder, depth)) {
      return files.filter(path -> path.toString().endsWith(ending)).toList();
    }
  }
}
