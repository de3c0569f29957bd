package dev.cinnabar.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.codec.CodecException;
import dev.cinnabar.codec.Format;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.kit.Kit;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One component of a Java record, as a field of a hash. */
final class RecordField {
  /** Whole numbers are digits whatever the codec, so that the store can add to them. */
  record Whole(long least, long greatest, Function<String, Object> parser)
      implements Format<Object> {
    @Override
    public byte[] encode(Object value) {
      return value.toString().getBytes(UTF_8);
    }

    @Override
    public Object decode(byte[] bytes) {
      try {
        return parser.apply(new String(bytes, UTF_8));
      } catch (NumberFormatException e) {
        throw new CodecException(
            "The stored field is not a whole number from " + least + " to " + greatest, e);
      }
    }

    private boolean holds(Object value) {
      return WHOLES.containsKey(value.getClass())
          && ((Number) value).longValue() >= least
          && ((Number) value).longValue() <= greatest;
    }
  }

  private static final Map<Class<?>, Whole> WHOLES =
      Map.of(
          Long.class, new Whole(Long.MIN_VALUE, Long.MAX_VALUE, Long::valueOf),
          Integer.class, new Whole(Integer.MIN_VALUE, Integer.MAX_VALUE, Integer::valueOf),
          Short.class, new Whole(Short.MIN_VALUE, Short.MAX_VALUE, Short::valueOf),
          Byte.class, new Whole(Byte.MIN_VALUE, Byte.MAX_VALUE, Byte::valueOf));

  private final RecordComponent component;
  private final Method accessor;
  private final Class<?> boxed;
  private final Format<Object> format;
  private final @Nullable Object whenAbsent;

  RecordField(Kit kit, RecordComponent component) {
    this.component = component;
    accessor = component.getAccessor();
    accessor.setAccessible(true);
    Class<?> type = component.getType();
    boxed = box(type);
    Whole whole = WHOLES.get(boxed);
    format = whole != null ? whole : kit.format(TypeOf.reflected(component.getGenericType()));
    if (type.isPrimitive()) {
      whenAbsent = Array.get(Array.newInstance(type, 1), 0);
    } else {
      whenAbsent = type == Optional.class ? Optional.empty() : null;
    }
  }

  private static Class<?> box(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  String name() {
    return component.getName();
  }

  @Nullable Object valueIn(Record record) {
    try {
      return accessor.invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new CodecException("Cannot read " + this + ": " + e.getCause(), e);
    }
  }

  /** Null for null, which is stored as no field at all. */
  byte @Nullable [] encode(@Nullable Object value) {
    if (value == null && !component.getType().isPrimitive()) {
      return null;
    }
    if (value == null
        || !(format instanceof Whole whole ? whole.holds(value) : boxed.isInstance(value))) {
      String what = value instanceof Number ? value + ", a " : "a ";
      throw new IllegalArgumentException(
          this + " cannot hold " + (value == null ? "null" : what + value.getClass().getName()));
    }
    return format.encode(value);
  }

  @Nullable Object decode(byte @Nullable [] stored) {
    return stored == null ? whenAbsent : format.decode(stored);
  }

  void requireType(Type type) {
    if (!type.equals(component.getGenericType())
        && !(type instanceof Class<?> plain && box(plain) == boxed)) {
      throw new IllegalArgumentException(this + " cannot be read as " + type.getTypeName());
    }
  }

  Whole requireWhole() {
    if (format instanceof Whole whole) {
      return whole;
    }
    throw new IllegalArgumentException(this + " is not a long, int, short or byte");
  }

  @Override
  public String toString() {
    return "%s.%s (%s)"
        .formatted(
            component.getDeclaringRecord().getSimpleName(),
            name(),
            component.getGenericType().getTypeName());
  }
}
