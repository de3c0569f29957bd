package dev.cinnabar.engine.structure.string;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The longest common subsequence of two strings, and of several such the one that Redis picks.
 *
 * <p>The classic table has a row for each byte of the first string and a column for each of the
 * second. Along a row its lengths rise by one or stay level, so a bit per cell says it all, and one
 * addition derives 64 cells from those above them: the carry moves each rise left, to the earliest
 * match since the rise before. Time and memory are thus a word for every 64 cells. The matches come
 * from a walk back from the last cell.
 */
public final class CommonSubsequence {
  /** Bytes of the subsequence that are adjacent in both strings, and where they start in each. */
  public record Match(int inFirst, int inSecond, int length) {}

  private final StringValue first;
  private final StringValue second;

  /** Strips of 64 columns, one word a row. A set bit is a cell that equals its left neighbour. */
  private final long[] level;

  private final List<Match> matches = new ArrayList<>();

  public CommonSubsequence(StringValue first, StringValue second) {
    this.first = first;
    this.second = second;
    level = new long[Math.multiplyExact(strips(second.length()), first.length())];
    fillTable();
    walkBack();
  }

  /** The heap that the table takes for strings of these lengths. */
  public static long memory(int firstLength, int secondLength) {
    return firstLength * (1L + (long) strips(secondLength) * Long.BYTES);
  }

  private static int strips(int columns) {
    return (columns + Long.SIZE - 1) / Long.SIZE;
  }

  private void fillTable() {
    byte[] carries = new byte[first.length()];
    long[] columnsWith = new long[256];
    for (int strip = 0; strip < strips(second.length()); strip++) {
      Arrays.fill(columnsWith, 0);
      int start = strip * Long.SIZE;
      for (int bit = 0; bit < Math.min(Long.SIZE, second.length() - start); bit++) {
        columnsWith[second.byteAt(start + bit)] |= 1L << bit;
      }
      long above = -1;
      for (int row = 0; row < carries.length; row++) {
        long matched = above & columnsWith[first.byteAt(row)];
        long sum = above + matched + carries[row];
        carries[row] = (byte) ((matched | (above & ~sum)) >>> (Long.SIZE - 1));
        above = sum | (above ^ matched);
        level[strip * carries.length + row] = above;
      }
    }
  }

  private void walkBack() {
    int row = first.length() - 1;
    int column = second.length() - 1;
    while (row >= 0 && column >= 0) {
      int length = 0;
      for (; row >= 0 && column >= 0 && first.byteAt(row) == second.byteAt(column); length++) {
        row--;
        column--;
      }
      if (length > 0) {
        matches.add(new Match(row + 1, column + 1, length));
      } else if ((level[column / Long.SIZE * first.length() + row] >>> column & 1) != 0) {
        column--;
      } else {
        row--;
      }
    }
  }

  /** The last comes first. */
  public List<Match> matches() {
    return matches;
  }

  public int length() {
    return matches.stream().mapToInt(Match::length).sum();
  }

  public byte[] toBytes() {
    byte[] bytes = new byte[length()];
    int at = bytes.length;
    for (Match match : matches) {
      at -= match.length();
      System.arraycopy(first.array(), first.offset() + match.inFirst(), bytes, at, match.length());
    }
    return bytes;
  }
}
