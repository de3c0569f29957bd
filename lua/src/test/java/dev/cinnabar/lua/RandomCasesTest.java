package dev.cinnabar.lua;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Seeded random scripts, which Redis and this runtime must run alike. */
class RandomCasesTest {
  private static Judge judge;

  private final Random random = new Random(51);

  @BeforeAll
  static void start() {
    judge = new Judge();
  }

  @AfterAll
  static void stop() {
    judge.close();
  }

  @Test
  void numbersPrintAsInC() {
    compare(
        3000,
        () ->
            "local n = "
                + number()
                + " return n, tostring(n), cjson.encode(n), cmsgpack.pack(n / 3)");
  }

  @Test
  void numbersParseAsInC() {
    compare(
        3000,
        () -> {
          String text =
              some(
                  6,
                  "0",
                  "1",
                  "9",
                  "25",
                  "1234567890",
                  ".",
                  "e",
                  "E",
                  "-",
                  "+",
                  " ",
                  "0x",
                  "p",
                  "f",
                  "inf",
                  "nan");
          return "return tonumber('%s'), tonumber('%s', 16)".formatted(text, text);
        });
  }

  @Test
  void formatConvertsAsInC() {
    compare(
        5000,
        () -> {
          String conversion =
              one("d", "i", "o", "u", "x", "X", "e", "E", "f", "f", "g", "g", "G", "s", "q");
          // With %#g, glibc drops the zeros that C demands whenever rounding adds a digit.
          String alternate = conversion.equalsIgnoreCase("g") ? "" : "#";
          String modifiers =
              some(3, "-", "+", " ", alternate, "0")
                  + one("", "", "1", "8", "25")
                  + one("", "", ".", ".1", ".2", ".5", ".14", ".17", ".30");
          // C does not define the cast of a double that is out of range.
          String value =
              "diouxX".contains(conversion) ? "math.fmod(%s, 2^62)".formatted(number()) : number();
          return "return string.format('%" + modifiers + conversion + "', " + value + ")";
        });
  }

  @Test
  void patternsMatchAsInRedis() {
    compare(
        6000,
        () -> {
          String subject = some(10, "a", "a", "b", "ab", "1", " ", "(", ")", "-", "]", "\\0");
          String pattern =
              some(
                  7, "a", "b", ".", "%a", "%d", "%S", "[ab]", "[^a]", "[a-c]", "*", "*", "+", "-",
                  "?", "(", ")", "(.-)", "(a*)", "()", "^", "$", "%1", "%2", "%b()", "%f[%w]", "[",
                  "]", "%");
          return """
          local s, p, all = '%s', '%s', {}
          pcall(function() for a, b in s:gmatch(p) do all[#all + 1] = {a, b} end end)
          return all, {pcall(s.find, s, p, %d)}, {pcall(s.match, s, p)}, pcall(s.gsub, s, p, '<%%1>')
          """
              .formatted(subject, pattern, random.nextInt(-3, 4));
        });
  }

  @Test
  void tablesHaveLuasOrderAndLength() {
    compare(
        1000,
        () -> {
          StringBuilder source =
              new StringBuilder(
                  "local lengths, t = '', {"
                      + some(20, "1,", "1,", "nil,", "k1=1,", "[3]=1,", "[9]=1,")
                      + one("", "unpack{1,2}")
                      + "}");
          for (int i = random.nextInt(60); i > 0; i--) {
            int n = random.nextInt(24);
            String key = one("" + n, "" + n, "#t+1", "'k" + n + "'", "-" + n + ".5");
            source.append(
                one(
                        "t[%s]=1 ",
                        "t[%s]=2 ", "t[%s]=nil ", "table.remove(t) ", "table.insert(t, 1, 3) ")
                    .replace("%s", key));
            source.append("lengths = lengths .. #t ");
          }
          return source + "return lengths, t";
        });
  }

  @Test
  void sortLeavesEqualElementsWhereLuaDoes() {
    compare(
        300,
        () ->
            "local t = {} for i, v in ipairs{"
                + some(40, "1,", "2,", "3,", "4,", "5,")
                + "} do t[i] = v * 100 + i end table.sort(t, function(a, b) return a - a % 100 < b - b % 100 end) return t");
  }

  @Test
  void jsonSurvivesOrFailsAsInRedis() {
    compare(
        3000,
        () -> {
          String json = json(3);
          int cut = random.nextInt(json.length());
          String text =
              random.nextBoolean()
                  ? json
                  : json.substring(0, cut)
                      + one("", ",", "\"", "]", "x", "\\")
                      + json.substring(cut + 1);
          return "local v = cjson.decode([==["
              + text
              + " ]==]) return v, cjson.encode(v), cmsgpack.unpack(cmsgpack.pack(v))";
        });
  }

  @Test
  void messagePackIsReadOrRefusedAsInRedis() {
    compare(
        2000,
        () ->
            "return cmsgpack.unpack('"
                + some(
                    10, "\\0", "\\1", "\\2", "\\129", "\\146", "\\161", "\\195", "\\204", "\\205",
                    "\\208", "\\209", "\\210", "\\217", "\\220", "\\222", "\\255")
                + "')");
  }

  @Test
  void structsPackAndUnpackAsInRedis() {
    compare(
        1500,
        () ->
            """
        local f = '%s' local s = struct.pack(f, %d, %d, 300, 4, 5, 6)
        return s, {pcall(struct.size, f)}, struct.unpack(f, s)
        """
                .formatted(
                    some(
                        6, "b", "B", "h", "H", "i", "I", "l", "i3", "I5", "I9", "f", "d", "x", "s",
                        "c1", "<", ">", "!", "!2"),
                    random.nextInt(),
                    random.nextLong() >> 12));
  }

  @Test
  void expressionsEvaluateAsInRedis() {
    compare(
        4000,
        () ->
            "local a, b, s, t, n = 3, tonumber('2.5'), '10', {1, x = 2} local function f(...) return ... end\nlocal r = "
                + expression(3)
                + "\nreturn r ~= r or r");
  }

  private String expression(int depth) {
    if (depth == 0 || random.nextInt(5) == 0) {
      return one("a", "a", "b", "b", "s", "1", "7", "0.5", "t.x", "t[1]", "#t", "n", "t.y", "true");
    }
    String inner = expression(depth - 1) + one("", "", "\n");
    return switch (random.nextInt(10)) {
      case 0 -> one("- ", "not ") + inner;
      case 1 -> one("(", "f(") + inner + ")";
      case 2 -> "t[" + inner + "]";
      default ->
          inner
              + one(
                  " + ", " - ", " * ", " / ", " .. ", " < ", " >= ", " == ", " ~= ", " and ",
                  " or ")
              + expression(depth - 1);
    };
  }

  private String json(int depth) {
    List<String> items = new ArrayList<>();
    int kind = random.nextInt(depth == 0 ? 3 : 6);
    for (int i = kind < 3 ? 0 : random.nextInt(6); i > 0; i--) {
      items.add((kind == 3 ? "" : "\"" + some(3, "a", "b", "id") + "\": ") + json(depth - 1));
    }
    return switch (kind) {
      case 0 -> number();
      case 1 -> '"' + some(4, "a", "\\n", "\\u00e9", "\\ud83d\\ude00", "/", "\\\\") + '"';
      case 2 -> one("true", "false", "null");
      case 3 -> "[" + String.join(",", items) + "]";
      default -> "{" + String.join(", ", items) + "}";
    };
  }

  private String number() {
    double value =
        switch (random.nextInt(6)) {
          case 0 -> Math.scalb(random.nextDouble(), random.nextInt(-1074, 1024));
          case 1 -> (double) (random.nextLong() >>> random.nextInt(2, 64));
          case 2 -> random.nextInt(100_000) / Math.pow(10, random.nextInt(8));
          case 3 -> random.nextInt(1000) / 8.0;
          case 4 -> Math.pow(10, random.nextInt(-8, 20)) * (1 + random.nextInt(-600, 600) * 1e-16);
          default -> random.nextDouble() * Math.pow(10, random.nextInt(-10, 20));
        };
    return Double.toString(random.nextInt(4) == 0 && value != 0 ? -value : value);
  }

  private String one(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String some(int most, String... choices) {
    return String.join(
        "", Stream.generate(() -> one(choices)).limit(random.nextInt(most + 1)).toList());
  }

  private static void compare(int count, Supplier<String> source) {
    judge.assertSame(Stream.generate(source).limit(count).toList());
  }
}
