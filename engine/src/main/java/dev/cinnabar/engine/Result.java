package dev.cinnabar.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.text.Doubles;
import dev.cinnabar.engine.text.Longs;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A command's reply. Ask for the type that the command's manual page gives; a number reads as text
 * and text as a number. Any other mismatch is an {@link IllegalStateException}. An element that is
 * an error, as in the reply of {@code EXEC}, throws its {@link CommandException} when it is read.
 */
public final class Result {
  /** A {@code byte[]}, a {@code Long}, an {@code Object[]}, a {@code CommandException} or null. */
  private final @Nullable Object value;

  Result(@Nullable Object value) {
    this.value = value;
  }

  /** Whether the reply is Redis's nil, as for a key that does not exist. */
  public boolean isNull() {
    return value == null;
  }

  public boolean isError() {
    return value instanceof CommandException;
  }

  public boolean isList() {
    return value instanceof Object[];
  }

  public byte[] asBytes() {
    return value instanceof Long number ? Longs.format(number) : as(byte[].class, "a string");
  }

  /** The reply as UTF-8 text. */
  public String asString() {
    return new String(asBytes(), UTF_8);
  }

  public long asLong() {
    if (value instanceof byte[] text && Longs.isLong(text)) {
      return Longs.parse(text);
    }
    return as(Long.class, "an integer");
  }

  public double asDouble() {
    double number = Doubles.parse(asBytes());
    if (Double.isNaN(number)) {
      throw mismatch("a number");
    }
    return number;
  }

  /** The elements of an array or a set, or the keys and values of a map in turn. */
  public List<Result> asList() {
    Object[] elements = as(Object[].class, "a list");
    Result[] results = new Result[elements.length];
    Arrays.setAll(results, i -> new Result(elements[i]));
    return Collections.unmodifiableList(Arrays.asList(results));
  }

  public List<String> asStrings() {
    return asList().stream().map(Result::asString).toList();
  }

  /** A reply of keys and values in turn, such as that of {@code HGETALL}, in its order. */
  public Map<String, Result> asMap() {
    List<Result> elements = asList();
    if (elements.size() % 2 != 0) {
      throw mismatch("a map");
    }
    Map<String, Result> map = new LinkedHashMap<>();
    for (int i = 0; i < elements.size(); i += 2) {
      map.put(elements.get(i).asString(), elements.get(i + 1));
    }
    return map;
  }

  private <T> T as(Class<T> type, String description) {
    if (value instanceof CommandException error) {
      throw error.thrownHere();
    }
    if (value == null || !type.isInstance(value)) {
      throw mismatch(description);
    }
    return type.cast(value);
  }

  private IllegalStateException mismatch(String description) {
    return new IllegalStateException("The reply is not " + description + ": " + this);
  }

  @Override
  public String toString() {
    if (value instanceof CommandException error) {
      return "(error) " + error.getMessage();
    }
    return value == null ? "(nil)" : isList() ? asList().toString() : asString();
  }
}
