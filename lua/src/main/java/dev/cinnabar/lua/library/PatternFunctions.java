package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Buffer;
import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaFunction;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code string.find}, {@code match}, {@code gmatch} and {@code gsub}. */
final class PatternFunctions {
  private static final String SPECIALS = "^$*+?.([%-";

  private PatternFunctions() {}

  static @Nullable Object find(Call call) {
    byte[] subject = call.string(1).bytes();
    byte[] pattern = call.string(2).bytes();
    int from = startIndex(call, subject);
    call.work(pattern.length);
    return Lua.isTrue(call.get(4)) || isPlain(pattern)
        ? findPlain(call, subject, pattern, from)
        : search(call, subject, pattern, from, true);
  }

  static @Nullable Object match(Call call) {
    byte[] subject = call.string(1).bytes();
    return search(call, subject, call.string(2).bytes(), startIndex(call, subject), false);
  }

  private static int startIndex(Call call, byte[] subject) {
    return (int)
        Math.min(
            Math.max(StringLibrary.absolute(call.whole(3, 1), subject.length) - 1, 0),
            subject.length);
  }

  private static boolean isPlain(byte[] pattern) {
    for (int i = 0; i < pattern.length && pattern[i] != 0; i++) {
      if (SPECIALS.indexOf(pattern[i] & 0xff) >= 0) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Object findPlain(Call call, byte[] subject, byte[] needle, int from) {
    int last = subject.length - needle.length;
    int start = from;
    while (start <= last) {
      int skippedFrom = start;
      while (start < last && needle.length > 0 && subject[start] != needle[0]) {
        start++;
      }
      call.work(1 + ((start - skippedFrom + needle.length) >> 3));
      if (Arrays.equals(subject, start, start + needle.length, needle, 0, needle.length)) {
        return new Object[] {Lua.number(start + 1), Lua.number(start + needle.length)};
      }
      start++;
    }
    return null;
  }

  private static @Nullable Object search(
      Call call, byte[] subject, byte[] pattern, int from, boolean withPositions) {
    PatternMatcher matcher = new PatternMatcher(call, subject, pattern, true);
    int lastStart = matcher.isAnchored() ? from : subject.length;
    for (int start = from; start <= lastStart; start++) {
      int end = matcher.matchAt(start);
      if (end != PatternMatcher.NO_MATCH) {
        return withPositions
            ? positionsAndCaptures(matcher, start, end)
            : captures(matcher, start, end);
      }
    }
    return null;
  }

  private static Object[] positionsAndCaptures(PatternMatcher matcher, int start, int end) {
    Object[] results = new Object[2 + matcher.captureCount()];
    results[0] = Lua.number(start + 1);
    results[1] = Lua.number(end);
    for (int i = 2; i < results.length; i++) {
      results[i] = matcher.capture(i - 2, start, end);
    }
    return results;
  }

  private static Object[] captures(PatternMatcher matcher, int start, int end) {
    Object[] results = new Object[Math.max(matcher.captureCount(), 1)];
    for (int i = 0; i < results.length; i++) {
      results[i] = matcher.capture(i, start, end);
    }
    return results;
  }

  static Object iterate(Call call) {
    LuaString subject = call.string(1);
    LuaString pattern = call.string(2);
    call.charge(256);
    return LuaFunction.holding(
        LuaTable.listOf(subject, pattern), new Matches(subject.bytes(), pattern.bytes()));
  }

  /** The iterator of {@code gmatch}. */
  private static final class Matches implements LuaFunction.Body {
    private final byte[] subject;
    private final byte[] pattern;
    private int from;

    Matches(byte[] subject, byte[] pattern) {
      this.subject = subject;
      this.pattern = pattern;
    }

    @Override
    public Object run(Call call) {
      PatternMatcher matcher = new PatternMatcher(call, subject, pattern, false);
      for (int start = from; start <= subject.length; start++) {
        int end = matcher.matchAt(start);
        if (end != PatternMatcher.NO_MATCH) {
          from = Math.max(end, start + 1);
          return captures(matcher, start, end);
        }
      }
      return Lua.NOTHING;
    }
  }

  static Object substitute(Call call) {
    byte[] subject = call.string(1).bytes();
    PatternMatcher matcher = new PatternMatcher(call, subject, call.string(2).bytes(), true);
    int most = call.integer(4, subject.length + 1);
    Object replacement = call.get(3) instanceof Double ? call.string(3) : call.get(3);
    if (!(replacement instanceof LuaString
        || replacement instanceof LuaTable
        || replacement instanceof LuaFunction)) {
      throw call.badArgument(3, "string/function/table expected");
    }
    Buffer out = new Buffer(call);
    int lastStart = matcher.isAnchored() ? 0 : subject.length;
    int copied = 0;
    int count = 0;
    int start = 0;
    while (start <= lastStart && count < most) {
      int end = matcher.matchAt(start);
      if (end != PatternMatcher.NO_MATCH) {
        count++;
        out.add(subject, copied, start);
        if (replacement instanceof LuaString template) {
          expand(call, template.bytes(), matcher, start, end, out);
          copied = end;
        } else {
          copied = addComputed(call, replacement, matcher, start, end, out) ? end : start;
        }
      }
      start = Math.max(end, start + 1);
    }
    out.add(subject, copied, subject.length);
    return new Object[] {out.finish(), Lua.number(count)};
  }

  private static void expand(
      Call call, byte[] template, PatternMatcher matcher, int start, int end, Buffer out) {
    call.work(1 + template.length);
    for (int i = 0; i < template.length; i++) {
      if (template[i] != '%') {
        out.add(template[i]);
        continue;
      }
      int c = ++i < template.length ? template[i] : 0;
      if (c >= '0' && c <= '9') {
        matcher.appendCapture(c - '1', start, end, out);
      } else {
        out.add(c);
      }
    }
  }

  /** Adds what a table or function gives for a match, unless that is nil or false. */
  private static boolean addComputed(
      Call call, Object source, PatternMatcher matcher, int start, int end, Buffer out) {
    long before = call.charged();
    Object value =
        source instanceof LuaTable
            ? call.index(source, matcher.capture(0, start, end))
            : Lua.first(call.invoke(source, captures(matcher, start, end)));
    call.forgetChargesAbove(before);
    if (!Lua.isTrue(value)) {
      return false;
    }
    LuaString text = Lua.toText(value);
    if (text == null) {
      throw call.error("invalid replacement value (a " + Lua.typeName(value) + ")");
    }
    out.add(text.bytes());
    return true;
  }
}
