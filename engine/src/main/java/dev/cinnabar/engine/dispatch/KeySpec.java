package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where some of a command's keys are among its arguments, and what it does with them, in the terms
 * of Redis's key specifications.
 *
 * @param flags such as {@code RW}, {@code access} and {@code update}
 * @param keyword the word after which the keys start, or null if they start at {@code index}
 * @param index where the keys, their count or the search for the keyword starts; 0 if unknown
 * @param counted whether the first argument says how many keys follow
 * @param last the last key, counted from the first or, if negative, from the end
 * @param limit 2 if only the first half of the remaining arguments are keys, else 0
 */
public record KeySpec(
    List<String> flags,
    @Nullable String keyword,
    int index,
    boolean counted,
    int last,
    int step,
    int limit) {

  /** One key among a command's arguments. */
  public record Use(int position, List<String> flags) {
    public static Use of(int position, String flags) {
      return new Use(position, words(flags));
    }
  }

  /** Finds the keys of a command whose specifications cannot say it all. */
  @FunctionalInterface
  public interface Finder {
    List<Use> find(byte[][] args);
  }

  public static KeySpec key(int index, String flags) {
    return keys(index, 0, 1, flags);
  }

  public static KeySpec keys(int index, int last, int step, String flags) {
    return new KeySpec(words(flags), null, index, false, last, step, 0);
  }

  /** A count at {@code index}, then that many keys. */
  public static KeySpec counted(int index, String flags) {
    return new KeySpec(words(flags), null, index, true, 0, 1, 0);
  }

  public static KeySpec after(String keyword, int searchFrom, int last, int limit, String flags) {
    return new KeySpec(words(flags), keyword, searchFrom, false, last, 1, limit);
  }

  /** Keys that only a {@link Finder} can locate. */
  public static KeySpec unknown(String flags) {
    return key(0, flags);
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }

  /** Whether the keys are at the same positions in every call. */
  public boolean isFixed() {
    return keyword == null && !counted && index > 0;
  }

  /** Adds the keys to a list. False if the arguments do not have them where they should. */
  boolean find(byte[][] args, List<Use> uses) {
    int first = keyword == null ? index : afterKeyword(args, keyword);
    if (first == 0) {
      return true;
    }
    long end;
    if (counted) {
      long count = first < args.length ? Longs.parse(args[first++]) : -1;
      if (count < 0 || count > args.length) {
        return false;
      }
      end = first + count;
    } else if (last >= 0) {
      end = first + last + 1L;
    } else {
      end = first + (args.length - first) / Math.max(1, limit) + last + 1L;
    }
    for (int position = first; position < Math.min(end, args.length); position += step) {
      uses.add(new Use(position, flags));
    }
    return end <= args.length;
  }

  private int afterKeyword(byte[][] args, String word) {
    for (int i = index; i < args.length - 1; i++) {
      if (Bytes.isWord(args[i], word)) {
        return i + 1;
      }
    }
    return 0;
  }
}
