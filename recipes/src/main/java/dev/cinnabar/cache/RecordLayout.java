package dev.cinnabar.cache;

import dev.cinnabar.check.Require;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Reply;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a Java record into the fields of a hash, and back. */
final class RecordLayout<R extends Record> {
  /** A field that no component can be named, so that a record of nulls still exists. */
  static final String MARK = "@";

  private final Class<R> type;
  private final Constructor<R> constructor;
  private final Map<String, RecordField> fields = new LinkedHashMap<>();

  RecordLayout(Kit kit, Class<R> type) {
    if (!type.isRecord() || type.getTypeParameters().length > 0) {
      throw Require.refusal("The type", type.getName(), "must be a record without type parameters");
    }
    this.type = type;
    RecordComponent[] components = type.getRecordComponents();
    for (RecordComponent component : components) {
      fields.put(component.getName(), new RecordField(kit, component));
    }
    try {
      constructor =
          type.getDeclaredConstructor(
              Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException("Every record has a canonical constructor", e);
    }
    constructor.setAccessible(true);
  }

  RecordField field(String name) {
    RecordField field = fields.get(name);
    if (field == null) {
      throw new IllegalArgumentException(
          "%s has no field '%s', only %s".formatted(type.getSimpleName(), name, fields.keySet()));
    }
    return field;
  }

  /** Encoded fields: the names of those that are null, and the others' names and values in turn. */
  record Encoded(List<String> nulls, List<Object> pairs) {
    private Encoded() {
      this(new ArrayList<>(), new ArrayList<>(List.of(MARK, "")));
    }

    private void add(RecordField field, @Nullable Object value) {
      byte[] bytes = field.encode(value);
      if (bytes == null) {
        nulls.add(field.name());
      } else {
        pairs.add(field.name());
        pairs.add(bytes);
      }
    }
  }

  Encoded encode(R record) {
    Encoded encoded = new Encoded();
    fields.values().forEach(field -> encoded.add(field, field.valueIn(record)));
    return encoded;
  }

  Encoded encode(Map<String, ?> changes) {
    Encoded encoded = new Encoded();
    changes.forEach((name, value) -> encoded.add(field(name), value));
    return encoded;
  }

  R decode(Map<String, Reply> hash) {
    List<@Nullable Object> values = new ArrayList<>(fields.size());
    for (RecordField field : fields.values()) {
      Reply stored = hash.get(field.name());
      values.add(field.decode(stored == null ? null : stored.asBytes()));
    }
    try {
      return constructor.newInstance(values.toArray());
    } catch (ReflectiveOperationException e) {
      throw new CodecException(
          "The constructor of " + type.getName() + " refused the fields: " + e.getCause(), e);
    }
  }
}
