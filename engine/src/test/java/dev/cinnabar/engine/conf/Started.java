package dev.cinnabar.engine.conf;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.testing.Wire;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An engine started from {@code redis-server}'s arguments, and a connection to it. */
record Started(Engine engine, Wire wire) implements AutoCloseable {
  static Started with(Object... arguments) {
    return withInput(new ByteArrayInputStream(new byte[0]), arguments);
  }

  static Started withInput(InputStream in, Object... arguments) {
    List<String> words = Arrays.stream(arguments).map(Object::toString).toList();
    Engine engine = Engine.builder().apply(Configuration.fromArguments(words, in)).start();
    return new Started(engine, new EngineWire(engine));
  }

  /** The settings that these arguments give. */
  static Map<String, String> settingsOf(Object... arguments) {
    try (Started started = with(arguments)) {
      return started.settings();
    }
  }

  Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>();
    engine.core().config().all().forEach((name, setting) -> settings.put(name, setting.text()));
    return settings;
  }

  @Override
  public void close() {
    engine.close();
  }
}
