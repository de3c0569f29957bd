package dev.cinnabar.lua;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each paragraph of the files in {@code cases} is a test, named by the comment that heads it. */
class WrittenCasesTest {
  static final List<String> FILES =
      List.of(
          "language",
          "base",
          "string",
          "table",
          "math",
          "cjson",
          "cmsgpack",
          "struct",
          "withdrawn");

  private static Judge judge;

  @BeforeAll
  static void start() {
    judge = new Judge();
  }

  @AfterAll
  static void stop() {
    judge.close();
  }

  @TestFactory
  Stream<DynamicTest> runAsInRedis() {
    return FILES.stream().flatMap(file -> paragraphs(file).map(lines -> test(file, lines)));
  }

  private static DynamicTest test(String file, List<String> lines) {
    return DynamicTest.dynamicTest(
        file + " " + lines.get(0), () -> judge.assertSame(lines.subList(1, lines.size())));
  }

  /** Each is a heading, and then its cases. */
  static Stream<List<String>> paragraphs(String file) {
    return Stream.of(Scripts.resource("cases/" + file + ".lua").split("\r?\n\r?\n"))
        .map(paragraph -> List.of(paragraph.split("\r?\n(?! )")))
        .filter(lines -> !lines.stream().allMatch(line -> line.startsWith("--")));
  }
}
