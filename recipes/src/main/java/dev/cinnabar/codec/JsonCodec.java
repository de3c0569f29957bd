package dev.cinnabar.codec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.util.AbstractSet;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * JSON through a mapper of its own, so that an application's settings cannot change stored data.
 */
final class JsonCodec implements Codec {
  static final JsonCodec INSTANCE = new JsonCodec();

  private final JsonMapper mapper =
      JsonMapper.builder()
          .addModules(new JavaTimeModule(), new Jdk8Module(), orderedSets())
          .disable(
              DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
              DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(
              SerializationFeature.WRITE_DATES_AS_TIMESTAMPS,
              SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
          .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
          .build();

  /** Jackson keeps the order of a {@code Map}, but would read a {@code Set} into a hash's. */
  private static SimpleModule orderedSets() {
    return new SimpleModule("OrderedSets")
        .addAbstractTypeMapping(Set.class, LinkedHashSet.class)
        .addAbstractTypeMapping(AbstractSet.class, LinkedHashSet.class);
  }

  @Override
  public <T> Format<T> format(TypeOf<T> type) {
    JavaType named = mapper.constructType(type.type());
    Format<T> json = new Json<>(type, mapper.readerFor(named), mapper.writerFor(named));
    return type.type().equals(String.class) ? new PlainText<>(json) : json;
  }

  private record Json<T>(TypeOf<T> type, ObjectReader reader, ObjectWriter writer)
      implements Format<T> {
    @Override
    public byte[] encode(T value) {
      try {
        return writer.writeValueAsBytes(requireNonNull(value, "value"));
      } catch (IOException e) {
        throw new CodecException("Cannot write a " + type + " as JSON: " + e.getMessage(), e);
      }
    }

    @Override
    public T decode(byte[] bytes) {
      try {
        T value = reader.readValue(bytes);
        if (value == null) {
          throw new CodecException("The stored value is null, not a " + type, null);
        }
        return value;
      } catch (IOException e) {
        throw new CodecException("The stored value is not a " + type + ": " + e.getMessage(), e);
      }
    }
  }
}
