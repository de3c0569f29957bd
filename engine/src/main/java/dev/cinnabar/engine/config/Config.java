package dev.cinnabar.engine.config;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An engine's settings by name. */
public final class Config {
  private final Map<String, Setting<?>> byName = new LinkedHashMap<>();

  /** Declares a setting. Older names that mean the same may follow. */
  public <T> Setting<T> declare(String name, Format<T> format, T defaultValue, String... aliases) {
    Setting<T> setting = new Setting<>(name, format, defaultValue);
    if (byName.put(name, setting) != null) {
      throw new IllegalStateException("The setting " + name + " is declared twice");
    }
    for (String alias : aliases) {
      byName.put(alias, setting);
    }
    return setting;
  }

  public @Nullable Setting<?> find(String name) {
    return byName.get(name.toLowerCase(Locale.ROOT));
  }

  /** The setting, or an {@link IllegalArgumentException} that names it. */
  public Setting<?> require(String name) {
    Setting<?> setting = find(name);
    if (setting == null) {
      throw new IllegalArgumentException("Cinnabar has no setting named '" + name + "'");
    }
    return setting;
  }

  /** Every name, aliases included. */
  public Map<String, Setting<?>> all() {
    return Collections.unmodifiableMap(byName);
  }

  /** Sets a value before the engine starts, or throws with the name and the reason. */
  public void apply(String name, String text) {
    Setting<?> setting = require(name);
    try {
      new Changes().add(name, setting, text).apply();
    } catch (Changes.Refusal e) {
      String shown = setting.isSecret() ? "" : " '" + text + "'";
      throw new IllegalArgumentException(
          "Bad value" + shown + " for '" + name + "': " + e.getMessage(), e);
    }
  }
}
