package dev.cinnabar.engine.support;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Makes random commands from rules such as {@code command = GET $key | SET $key $value}, one to a
 * line. A name may have several lines, and those of {@code name*5} are five times as likely.
 *
 * <p>Anywhere in a word, {@code 3..9} is a number in that range, and {@code <3..9>} is that many
 * letters, the same for the same length. {@code ""} is an empty argument, and an empty choice is no
 * argument. A line that starts with {@code #} is a comment.
 */
public final class Grammar {
  private static final Pattern RANGE = Pattern.compile("(<)?(-?\\d+)\\.\\.(-?\\d+)>?");
  private static final String LETTERS =
      new Random(0).ints(40_000, 'a', 'z' + 1).mapToObj(Character::toString).collect(joining());

  private final Map<String, List<String[]>> rules = new HashMap<>();
  private final Random random;

  public Grammar(long seed, String text) {
    random = new Random(seed);
    text.lines().filter(line -> !line.isBlank() && !line.startsWith("#")).forEach(this::define);
  }

  private void define(String line) {
    String[] sides = line.split("=", 2);
    String[] nameAndWeight = sides[0].strip().split("\\*", 2);
    int weight = nameAndWeight.length == 1 ? 1 : Integer.parseInt(nameAndWeight[1]);
    List<String[]> choices = rules.computeIfAbsent(nameAndWeight[0], name -> new ArrayList<>());
    for (String choice : sides[1].split("\\|", -1)) {
      choices.addAll(Collections.nCopies(weight, choice.split(" ", -1)));
    }
  }

  /** The seeds to try: a few, or as many as the system property {@code seeds} says. */
  public static int[] seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 2)).toArray();
  }

  /** The arguments of a random {@code command}. */
  public Object[] next() {
    return next("command");
  }

  public Object[] next(String rule) {
    List<String> words = new ArrayList<>();
    expand("$" + rule, words);
    return words.toArray();
  }

  private void expand(String word, List<String> words) {
    if (word.startsWith("$")) {
      List<String[]> choices = rules.get(word.substring(1));
      for (String part : choices.get(random.nextInt(choices.size()))) {
        expand(part, words);
      }
    } else if (word.contains("..")) {
      words.add(RANGE.matcher(word).replaceAll(this::draw));
    } else if (!word.isEmpty()) {
      words.add(word.equals("\"\"") ? "" : word);
    }
  }

  private String draw(MatchResult range) {
    long drawn =
        random.nextLong(Long.parseLong(range.group(2)), Long.parseLong(range.group(3)) + 1);
    return range.group(1) == null ? "" + drawn : LETTERS.substring((int) drawn, 2 * (int) drawn);
  }
}
