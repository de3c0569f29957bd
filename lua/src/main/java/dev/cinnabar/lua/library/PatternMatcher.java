package dev.cinnabar.lua.library;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.lua.Buffer;
import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaString;
import java.util.Arrays;

/**
 * Matches a Lua pattern against a string by backtracking.
 *
 * <p>The pattern is read as it is used, since Lua reports a malformed part only if a match gets
 * that far. Each repetition that may have to give ground leaves a choice on an explicit stack, so a
 * long pattern needs no recursion. A pattern has no alternatives, so a capture's bounds need no
 * undoing: going forward again overwrites them. The time can be exponential in the pattern's
 * length, which is why every step is counted as work.
 */
final class PatternMatcher {
  static final int NO_MATCH = -1;

  private static final int MAX_CAPTURES = 32;
  private static final int MAX_CHOICES = 100_000;
  private static final int POSITION_CAPTURE = -1;

  /**
   * A choice holds an item's start and end, the subject's position, its lowest, and the captures.
   */
  private static final int CHOICE_SIZE = 6;

  private static final int[] NONE = new int[0];

  private final Call call;
  private final byte[] subject;
  private final byte[] pattern;
  private final int patternEnd;
  private final int patternStart;

  private int[] bounds = NONE;
  private int captures;

  /** A bit for each capture that is not yet closed. */
  private int open;

  private int[] choices = NONE;
  private int choicesEnd;
  private int inSubject;
  private int inPattern;

  /** A pattern ends at its first NUL. A leading {@code ^} is an anchor if {@code mayAnchor}. */
  PatternMatcher(Call call, byte[] subject, byte[] pattern, boolean mayAnchor) {
    this.call = call;
    this.subject = subject;
    this.pattern = pattern;
    int end = 0;
    while (end < pattern.length && pattern[end] != 0) {
      end++;
    }
    call.work(end >> 2);
    patternEnd = end;
    patternStart = mayAnchor && at(0) == '^' ? 1 : 0;
  }

  boolean isAnchored() {
    return patternStart == 1;
  }

  /** The end of a match that begins at this index, or {@link #NO_MATCH}. */
  int matchAt(int start) {
    inSubject = start;
    inPattern = patternStart;
    captures = 0;
    open = 0;
    choicesEnd = 0;
    while (inPattern < patternEnd) {
      call.work(1);
      if (!advance() && !backtrack()) {
        return NO_MATCH;
      }
    }
    return inSubject;
  }

  int captureCount() {
    return captures;
  }

  /** A capture of the last match. The whole match stands in for the first if there are none. */
  Object capture(int index, int matchStart, int matchEnd) {
    if (index == 0 && captures == 0) {
      return call.newString(subject, matchStart, matchEnd);
    } else if (index >= captures) {
      throw call.error("invalid capture index");
    } else if (isOpen(index)) {
      throw call.error("unfinished capture");
    }
    int start = bounds[2 * index];
    int end = bounds[2 * index + 1];
    return end == POSITION_CAPTURE ? Lua.number(start + 1) : call.newString(subject, start, end);
  }

  /** Adds a capture to a replacement. Index -1 is the whole match. */
  void appendCapture(int index, int matchStart, int matchEnd, Buffer out) {
    if (index < 0) {
      out.add(subject, matchStart, matchEnd);
      return;
    }
    long before = call.charged();
    LuaString text = requireNonNull(Lua.toText(capture(index, matchStart, matchEnd)));
    call.forgetChargesAbove(before);
    out.add(text.bytes());
  }

  /** Matches the next element of the pattern, and moves past it in both strings. */
  private boolean advance() {
    int c = at(inPattern);
    int next = at(inPattern + 1);
    if (c == '(') {
      openCapture(next == ')');
      return true;
    } else if (c == ')') {
      closeCapture();
      return true;
    } else if (c == '$' && next == 0) {
      inPattern++;
      return inSubject == subject.length;
    } else if (c == '%' && next == 'b') {
      return balanced();
    } else if (c == '%' && next == 'f') {
      return frontier();
    } else if (c == '%' && next >= '0' && next <= '9') {
      return sameAsCapture(next - '1');
    }
    return item();
  }

  private boolean item() {
    int item = inPattern;
    int end = itemEnd(item);
    int suffix = at(end);
    if (suffix != '*' && suffix != '+' && suffix != '?' && suffix != '-') {
      inPattern = end;
      return accepts(item, end, inSubject++);
    }
    inPattern = end + 1;
    int lowest = suffix == '+' ? inSubject + 1 : inSubject;
    int highest = suffix == '-' ? inSubject : suffix == '?' ? inSubject + 1 : subject.length;
    while (inSubject < highest && accepts(item, end, inSubject)) {
      inSubject++;
    }
    if (inPattern < patternEnd && (suffix == '-' || inSubject > lowest)) {
      pushChoice(item, end, lowest);
    }
    return inSubject >= lowest;
  }

  private void pushChoice(int item, int end, int lowest) {
    if (choicesEnd == choices.length) {
      if (choicesEnd >= MAX_CHOICES * CHOICE_SIZE) {
        throw call.error("pattern too complex");
      }
      choices =
          Arrays.copyOf(
              choices, Math.min(2 * choicesEnd + 2 * CHOICE_SIZE, MAX_CHOICES * CHOICE_SIZE));
      call.charge(2L * choices.length);
    }
    choices[choicesEnd++] = item;
    choices[choicesEnd++] = end;
    choices[choicesEnd++] = inSubject;
    choices[choicesEnd++] = lowest;
    choices[choicesEnd++] = captures;
    choices[choicesEnd++] = open;
  }

  /** Makes the latest repetition that can do so take one byte fewer or, if it is lazy, one more. */
  private boolean backtrack() {
    for (; choicesEnd > 0; choicesEnd -= CHOICE_SIZE) {
      int choice = choicesEnd - CHOICE_SIZE;
      int end = choices[choice + 1];
      int position = choices[choice + 2];
      boolean lazy = pattern[end] == '-';
      if (lazy ? accepts(choices[choice], end, position) : position > choices[choice + 3]) {
        inSubject = lazy ? position + 1 : position - 1;
        inPattern = end + 1;
        choices[choice + 2] = inSubject;
        captures = choices[choice + 4];
        open = choices[choice + 5];
        return true;
      }
    }
    return false;
  }

  private void openCapture(boolean ofPosition) {
    if (captures == MAX_CAPTURES) {
      throw call.error("too many captures");
    } else if (2 * captures == bounds.length) {
      bounds = Arrays.copyOf(bounds, bounds.length + 8);
    }
    bounds[2 * captures] = inSubject;
    bounds[2 * captures + 1] = POSITION_CAPTURE;
    open |= ofPosition ? 0 : 1 << captures;
    captures++;
    inPattern += ofPosition ? 2 : 1;
  }

  private void closeCapture() {
    if (open == 0) {
      throw call.error("invalid pattern capture");
    }
    int innermost = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(open);
    bounds[2 * innermost + 1] = inSubject;
    open ^= 1 << innermost;
    inPattern++;
  }

  private boolean isOpen(int capture) {
    return (open >>> capture & 1) != 0;
  }

  private boolean sameAsCapture(int index) {
    if (index < 0 || index >= captures || isOpen(index)) {
      throw call.error("invalid capture index");
    }
    int start = bounds[2 * index];
    int end = bounds[2 * index + 1];
    if (end == POSITION_CAPTURE || end - start > subject.length - inSubject) {
      return false;
    }
    call.work((end - start) >> 4);
    inPattern += 2;
    inSubject += end - start;
    return Arrays.equals(subject, start, end, subject, inSubject - (end - start), inSubject);
  }

  private boolean balanced() {
    if (inPattern + 3 >= patternEnd) {
      throw call.error("unbalanced pattern");
    }
    byte opener = pattern[inPattern + 2];
    byte closer = pattern[inPattern + 3];
    inPattern += 4;
    if (inSubject == subject.length || subject[inSubject++] != opener) {
      return false;
    }
    int depth = 1;
    while (depth > 0 && inSubject < subject.length) {
      call.work(1);
      byte c = subject[inSubject++];
      depth += c == closer ? -1 : c == opener ? 1 : 0;
    }
    return depth == 0;
  }

  private boolean frontier() {
    int set = inPattern + 2;
    if (at(set) != '[') {
      throw call.error("missing '[' after '%f' in pattern");
    }
    inPattern = itemEnd(set);
    int before = inSubject == 0 ? 0 : subject[inSubject - 1] & 0xff;
    int after = inSubject == subject.length ? 0 : subject[inSubject] & 0xff;
    return !setHas(set, inPattern, before) && setHas(set, inPattern, after);
  }

  /** The end of the character, class or set that starts at this index of the pattern. */
  private int itemEnd(int item) {
    if (pattern[item] == '%') {
      if (item + 1 == patternEnd) {
        throw call.error("malformed pattern (ends with '%')");
      }
      return item + 2;
    } else if (pattern[item] != '[') {
      return item + 1;
    }
    int first = at(item + 1) == '^' ? item + 2 : item + 1;
    for (int i = first; i < patternEnd; i += pattern[i] == '%' ? 2 : 1) {
      if (pattern[i] == ']' && i > first) {
        return i + 1;
      }
    }
    throw call.error("malformed pattern (missing ']')");
  }

  private boolean accepts(int item, int end, int position) {
    call.work(end - item);
    if (position >= subject.length) {
      return false;
    }
    int c = subject[position] & 0xff;
    return switch (pattern[item]) {
      case '.' -> true;
      case '%' -> CharacterClasses.matches(at(item + 1), c);
      case '[' -> setHas(item, end, c);
      default -> at(item) == c;
    };
  }

  private boolean setHas(int set, int end, int c) {
    boolean negated = pattern[set + 1] == '^';
    int i = negated ? set + 2 : set + 1;
    boolean found = false;
    while (!found && i < end - 1) {
      if (pattern[i] == '%') {
        found = CharacterClasses.matches(at(i + 1), c);
        i += 2;
      } else if (pattern[i + 1] == '-' && i + 2 < end - 1) {
        found = at(i) <= c && c <= at(i + 2);
        i += 3;
      } else {
        found = at(i++) == c;
      }
    }
    return found != negated;
  }

  private int at(int index) {
    return index < patternEnd ? pattern[index] & 0xff : 0;
  }
}
