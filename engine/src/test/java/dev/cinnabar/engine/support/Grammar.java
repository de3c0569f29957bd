package dev.cinnabar.engine.support;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Makes random commands from rules such as {@code command = GET $key | SET $key $value}, one to a
 * line. A name may have several lines. {@code 3..9} is a number in that range, {@code ""} is an
 * empty argument, and an empty choice is no argument.
 */
public final class Grammar {
  private final Map<String, List<String>> rules = new HashMap<>();
  private final Random random;

  public Grammar(long seed, String text) {
    random = new Random(seed);
    for (String line : text.lines().toList()) {
      String[] sides = line.split("=", 2);
      rules
          .computeIfAbsent(sides[0].strip(), name -> new ArrayList<>())
          .addAll(List.of(sides[1].split("\\|", -1)));
    }
  }

  /** The seeds to try: a few, or as many as the system property {@code seeds} says. */
  public static int[] seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 2)).toArray();
  }

  /** The arguments of a random {@code command}. */
  public Object[] next() {
    List<String> words = new ArrayList<>();
    expand("$command", words);
    return words.toArray();
  }

  private void expand(String word, List<String> words) {
    if (word.startsWith("$")) {
      List<String> choices = rules.get(word.substring(1));
      for (String part : choices.get(random.nextInt(choices.size())).split(" ", -1)) {
        expand(part, words);
      }
    } else if (word.contains("..")) {
      String[] ends = word.split("\\.\\.", 2);
      words.add("" + random.nextLong(Long.parseLong(ends[0]), Long.parseLong(ends[1]) + 1));
    } else if (!word.isEmpty()) {
      words.add(word.equals("\"\"") ? "" : word);
    }
  }
}
