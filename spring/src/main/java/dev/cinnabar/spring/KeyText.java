package dev.cinnabar.spring;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.cache.interceptor.SimpleKey;
import org.springframework.util.ClassUtils;
import org.springframework.util.ObjectUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Turns a key into a recipe's id, the same in every process. A key of several parts is spelt {@code
 * [a,b]} with its parts escaped, as {@code toString} would not tell ("a, b", "c") from ("a", "b,
 * c").
 */
final class KeyText {
  private static final Pattern SPECIAL = Pattern.compile("[\\\\,\\[\\]]");

  private KeyText() {}

  static String of(Object key) {
    return partsOf(key).orElseGet(() -> plain(key));
  }

  /**
   * The methods of one cache have keys of many shapes, so a text must not pass for several parts:
   * {@code find("[]")} would write over the entry of {@code findAll()}.
   */
  static String ofCached(Object key) {
    return partsOf(key).orElseGet(() -> markIfSpecial(plain(key)));
  }

  private static String markIfSpecial(String text) {
    return SPECIAL.matcher(text).lookingAt() ? "\\" + text : text;
  }

  private static Optional<String> partsOf(Object key) {
    if (key instanceof SimpleKey) {
      return partsOf(requireNonNull(new DirectFieldAccessor(key).getPropertyValue("params")));
    }
    if (key instanceof Map<?, ?> map) {
      return partsOf(map.entrySet());
    }
    if (key instanceof Map.Entry<?, ?> entry) {
      return partsOf(Arrays.asList(entry.getKey(), entry.getValue()));
    }
    if (key instanceof Optional<?> optional) {
      return partsOf(optional.stream().toList());
    }
    if (key instanceof Record) {
      return partsOf(componentsOf(key));
    }
    if (key.getClass().isArray()) {
      return partsOf(Arrays.asList(ObjectUtils.toObjectArray(key)));
    }
    if (key instanceof Collection<?> elements) {
      Stream<String> parts = elements.stream().map(KeyText::part);
      return Optional.of(
          (key instanceof Set<?> ? parts.sorted() : parts).collect(joining(",", "[", "]")));
    }
    return Optional.empty();
  }

  private static List<@Nullable Object> componentsOf(Object key) {
    return Arrays.stream(key.getClass().getRecordComponents())
        .map(RecordComponent::getAccessor)
        .map(accessor -> read(accessor, key))
        .toList();
  }

  private static @Nullable Object read(Method accessor, Object key) {
    ReflectionUtils.makeAccessible(accessor);
    return ReflectionUtils.invokeMethod(accessor, key);
  }

  private static String part(@Nullable Object part) {
    if (part == null) {
      return "\\0";
    }
    return partsOf(part).orElseGet(() -> escape(plain(part)));
  }

  /** An empty part gets a mark, or a list of it would read as an empty list. */
  private static String escape(String text) {
    return text.isEmpty() ? "\\e" : SPECIAL.matcher(text).replaceAll("\\\\$0");
  }

  private static String plain(Object key) {
    if (key instanceof String text) {
      return text;
    }
    if (key instanceof Enum<?> constant) {
      return constant.name();
    }
    if (key.getClass() == Date.class) {
      // Its own text drops the milliseconds, and follows the JVM's zone.
      return ((Date) key).toInstant().toString();
    }
    if (ClassUtils.getMethod(key.getClass(), "toString").getDeclaringClass() == Object.class) {
      throw new IllegalArgumentException(
          "A %s cannot be a key, as it has no toString(): choose its id with key = \"...\""
              .formatted(key.getClass().getName()));
    }
    return key.toString();
  }
}
