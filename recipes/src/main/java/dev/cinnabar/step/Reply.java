package dev.cinnabar.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.engine.text.Doubles;
import dev.cinnabar.engine.text.Longs;
import dev.cinnabar.error.CinnabarException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The reply to a step or a command, in RESP2's shapes. A number reads as text and text as a number;
 * any other mismatch is an {@link IllegalStateException}. Lua's {@code true} is 1, and its {@code
 * false} and {@code nil} are null. A reply that is a failure throws it when it is read.
 */
public final class Reply {
  public static final Reply NULL = new Reply(null);

  /** A {@code byte[]}, a {@code Long}, a {@code Reply[]}, a {@code CinnabarException} or null. */
  private final @Nullable Object value;

  private Reply(@Nullable Object value) {
    this.value = value;
  }

  public static Reply of(byte[] text) {
    return new Reply(text);
  }

  public static Reply of(long number) {
    return new Reply(number);
  }

  public static Reply of(Reply[] elements) {
    return new Reply(elements);
  }

  public static Reply failed(CinnabarException failure) {
    return new Reply(failure);
  }

  /** Why the call failed, if it did. The only reading that does not throw the failure. */
  public Optional<CinnabarException> failure() {
    return value instanceof CinnabarException failure ? Optional.of(failure) : Optional.empty();
  }

  /** This reply, unless it is a failure. */
  public Reply orThrow() {
    if (value instanceof CinnabarException failure) {
      throw failure.thrownHere();
    }
    return this;
  }

  public boolean isNull() {
    return orThrow().value == null;
  }

  public boolean isList() {
    return orThrow().value instanceof Reply[];
  }

  /** This reply, unless it is null. */
  public Optional<Reply> optional() {
    return isNull() ? Optional.empty() : Optional.of(this);
  }

  public byte[] asBytes() {
    if (value instanceof byte[] text) {
      return text;
    }
    if (value instanceof Long number) {
      return Longs.format(number);
    }
    throw mismatch("a string");
  }

  /** The reply as UTF-8 text. */
  public String asString() {
    return new String(asBytes(), UTF_8);
  }

  public long asLong() {
    if (value instanceof Long number) {
      return number;
    }
    if (value instanceof byte[] text) {
      long number = Longs.parse(text);
      if (number != Longs.INVALID || Longs.isLong(text)) {
        return number;
      }
    }
    throw mismatch("an integer");
  }

  public double asDouble() {
    double number = Doubles.parse(asBytes());
    if (Double.isNaN(number)) {
      throw mismatch("a number");
    }
    return number;
  }

  /** False for null and 0, true for any other integer. */
  public boolean asBoolean() {
    return !isNull() && asLong() != 0;
  }

  public int size() {
    return elements().length;
  }

  /** An element of a list, counted from 0. */
  public Reply get(int index) {
    return elements()[index];
  }

  public List<Reply> asList() {
    return List.of(elements());
  }

  public List<String> asStrings() {
    Reply[] elements = elements();
    String[] texts = new String[elements.length];
    Arrays.setAll(texts, i -> elements[i].asString());
    return List.of(texts);
  }

  /** A list of keys and values in turn, such as that of {@code HGETALL}, in its order. */
  public Map<String, Reply> asMap() {
    Reply[] elements = elements();
    if (elements.length % 2 != 0) {
      throw mismatch("a map");
    }
    Map<String, Reply> map = new LinkedHashMap<>();
    for (int i = 0; i < elements.length; i += 2) {
      map.put(elements[i].asString(), elements[i + 1]);
    }
    return map;
  }

  private Reply[] elements() {
    if (value instanceof Reply[] elements) {
      return elements;
    }
    throw mismatch("a list");
  }

  private RuntimeException mismatch(String description) {
    return value instanceof CinnabarException failure
        ? failure.thrownHere()
        : new IllegalStateException("The reply is not " + description + ": " + this);
  }

  @Override
  public String toString() {
    if (value instanceof CinnabarException failure) {
      return "(error) " + failure.getMessage();
    }
    return value == null ? "(nil)" : isList() ? asList().toString() : asString();
  }
}
