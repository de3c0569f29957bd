package dev.cinnabar.spring;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Compares a value with its decoded copy, field by field. {@code equals} would not do: many classes
 * have none, and an entity's often looks only at its id.
 */
final class Likeness {
  private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
  private @Nullable Field lost;

  private Likeness() {}

  /** What the copy has lost, in words that show no data. */
  static Optional<String> difference(Object value, @Nullable Object copy) {
    Likeness likeness = new Likeness();
    if (likeness.same(value, copy)) {
      return Optional.empty();
    }
    return Optional.of(
        likeness.lost == null
            ? "a %s comes back changed".formatted(value.getClass().getName())
            : "the field '%s' comes back changed".formatted(likeness.lost));
  }

  private boolean same(@Nullable Object value, @Nullable Object copy) {
    if (value == null || copy == null) {
      return value == null && copy == null;
    }
    if (value instanceof Optional<?> one && copy instanceof Optional<?> other) {
      return same(one.orElse(null), other.orElse(null));
    }
    if (value instanceof Map<?, ?> one && copy instanceof Map<?, ?> other) {
      return sameEntries(one, other) && sameOrder(one.keySet(), other.keySet());
    }
    if (value instanceof Set<?> one && copy instanceof Set<?> other) {
      return sameEntries(byItself(one), byItself(other)) && sameOrder(one, other);
    }
    if (value instanceof Collection<?> one && copy instanceof Collection<?> other) {
      return sameElements(one, other);
    }
    Class<?> type = value.getClass();
    if (type != copy.getClass()) {
      // Two classes of the JDK may stand for one value, as two kinds of ZoneId or Date do.
      return isClosed(type) && value.equals(copy);
    }
    if (type.isArray() && !type.getComponentType().isPrimitive()) {
      return sameElements(elementsOf(value), elementsOf(copy));
    }
    if (type.isArray() || isClosed(type) || value instanceof Enum<?>) {
      return Objects.deepEquals(value, copy);
    }
    return !visited.add(copy) || sameFields(value, copy);
  }

  private static boolean isClosed(Class<?> type) {
    return !type.getModule().isOpen(type.getPackageName(), Likeness.class.getModule());
  }

  private static List<?> elementsOf(Object array) {
    return Arrays.asList(ObjectUtils.toObjectArray(array));
  }

  private static Map<?, ?> byItself(Set<?> elements) {
    Map<Object, Object> map = new HashMap<>();
    elements.forEach(element -> map.put(element, element));
    return map;
  }

  private boolean sameEntries(Map<?, ?> one, Map<?, ?> other) {
    return one.size() == other.size()
        && one.entrySet().stream()
            .allMatch(
                entry ->
                    other.containsKey(entry.getKey())
                        && same(entry.getValue(), other.get(entry.getKey())));
  }

  /** A codec may read a sorted or linked set back into a hash's order. */
  private static boolean sameOrder(Set<?> one, Set<?> other) {
    return !one.spliterator().hasCharacteristics(Spliterator.ORDERED)
        || Arrays.equals(one.toArray(), other.toArray());
  }

  private boolean sameElements(Collection<?> one, Collection<?> other) {
    Iterator<?> copies = other.iterator();
    return one.size() == other.size()
        && one.stream().allMatch(element -> same(element, copies.next()));
  }

  private boolean sameFields(Object value, Object copy) {
    List<Field> fields = new ArrayList<>();
    ReflectionUtils.doWithFields(value.getClass(), fields::add, Likeness::isState);
    for (Field field : fields) {
      if (!same(ReflectionUtils.getField(field, value), ReflectionUtils.getField(field, copy))) {
        lost = lost == null ? field : lost;
        return false;
      }
    }
    return true;
  }

  private static boolean isState(Field field) {
    return (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
        && field.trySetAccessible();
  }
}
