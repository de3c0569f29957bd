package dev.cinnabar.benchmarks.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A command with placeholders, such as {@code HSET user:{n/10} field:{n%10} {value}}. Spaces part
 * its arguments.
 *
 * <ul>
 *   <li>{@code {n}}, {@code {n/10}}, {@code {n%10}}: the item's number, its quotient or remainder
 *   <li>{@code {below:10}}: a random number from 0 to 9
 *   <li>{@code {digits:5}}: five random digits
 *   <li>{@code {value}}: random letters, as many as the value size
 * </ul>
 */
public final class Template {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([a-z]+[/%:]?)(\\d*)}");

  private interface Piece {
    void append(StringBuilder to, int n);
  }

  private final int valueSize;
  private final SplittableRandom random;
  private final List<List<Piece>> arguments;

  public Template(String text, int valueSize, SplittableRandom random) {
    this.valueSize = valueSize;
    this.random = random;
    arguments = Arrays.stream(text.split(" ", -1)).map(this::pieces).toList();
  }

  /** The command's arguments for item {@code n}. */
  public Object[] fill(int n) {
    Object[] filled = new Object[arguments.size()];
    for (int i = 0; i < filled.length; i++) {
      StringBuilder argument = new StringBuilder();
      for (Piece piece : arguments.get(i)) {
        piece.append(argument, n);
      }
      filled[i] = argument.toString();
    }
    return filled;
  }

  private List<Piece> pieces(String word) {
    List<Piece> pieces = new ArrayList<>();
    Matcher found = PLACEHOLDER.matcher(word);
    int end = 0;
    while (found.find()) {
      pieces.add(literal(word.substring(end, found.start())));
      pieces.add(placeholder(found));
      end = found.end();
    }
    pieces.add(literal(word.substring(end)));
    return pieces;
  }

  private static Piece literal(String text) {
    return (to, n) -> to.append(text);
  }

  private Piece placeholder(Matcher found) {
    int operand = found.group(2).isEmpty() ? 1 : Integer.parseInt(found.group(2));
    return switch (found.group(1)) {
      case "n", "n/" -> (to, n) -> to.append(n / operand);
      case "n%" -> (to, n) -> to.append(n % operand);
      case "below:" -> (to, n) -> to.append(random.nextInt(operand));
      case "digits:" -> randomText('0', '9', operand);
      case "value" -> randomText('a', 'z', valueSize);
      default -> throw new IllegalArgumentException("Unknown placeholder " + found.group());
    };
  }

  private Piece randomText(char first, char last, int length) {
    return (to, n) -> {
      for (int i = 0; i < length; i++) {
        to.append((char) random.nextInt(first, last + 1));
      }
    };
  }
}
