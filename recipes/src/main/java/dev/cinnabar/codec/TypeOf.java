package dev.cinnabar.codec;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;

/** Names a type, also a generic one: {@code new TypeOf<List<Long>>() {}}. */
public class TypeOf<T> {
  private final Type type;

  protected TypeOf() {
    if (!(getClass().getGenericSuperclass() instanceof ParameterizedType parent)) {
      throw new IllegalArgumentException("Name the type, as in new TypeOf<List<Long>>() {}");
    }
    type = parent.getActualTypeArguments()[0];
    requireKnown(type);
  }

  private TypeOf(Type type) {
    this.type = requireNonNull(type, "type");
  }

  public static <T> TypeOf<T> of(Class<T> type) {
    return new TypeOf<>(type);
  }

  /** For a type that was found by reflection, such as a record component's. */
  public static TypeOf<Object> reflected(Type type) {
    return new TypeOf<>(type);
  }

  private static void requireKnown(Type type) {
    if (type instanceof TypeVariable<?>) {
      throw new IllegalArgumentException(
          "The type variable " + type + " is not known at run time: name a real type");
    }
    if (type instanceof ParameterizedType generic) {
      Arrays.stream(generic.getActualTypeArguments()).forEach(TypeOf::requireKnown);
    }
  }

  public final Type type() {
    return type;
  }

  @Override
  public final boolean equals(Object other) {
    return other instanceof TypeOf<?> that && type.equals(that.type);
  }

  @Override
  public final int hashCode() {
    return type.hashCode();
  }

  @Override
  public final String toString() {
    return type.getTypeName();
  }
}
