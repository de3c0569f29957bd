package dev.cinnabar.engine.config;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One directive of {@code redis.conf}, with its present value. Any thread may read it. */
public final class Setting<T> {
  /**
   * What a user last asked for. The value may have become more exact since, as when port 0 has
   * chosen a port.
   *
   * @param text as it was given, such as {@code 1kb}
   * @param meaning the value that it gave, as printed, such as {@code 1024}
   */
  public record Request(String text, String meaning) {}

  private final String name;
  private final Format<T> format;
  private final T defaultValue;
  private final List<Consumer<T>> listeners = new ArrayList<>();
  private volatile T value;
  private @Nullable Request request;
  private boolean fixedAtStart;
  private boolean pinned;
  private boolean secret;

  Setting(String name, Format<T> format, T defaultValue) {
    this.name = name;
    this.format = format;
    this.defaultValue = defaultValue;
    value = defaultValue;
  }

  public String name() {
    return name;
  }

  public T get() {
    return value;
  }

  public String text() {
    return format.print(value);
  }

  public boolean isDefault() {
    return value.equals(defaultValue);
  }

  /**
   * Calls a listener with the value now and after each change. It may refuse a value by throwing
   * {@link IllegalArgumentException} with the reason.
   */
  public Setting<T> onValue(Consumer<T> listener) {
    listeners.add(listener);
    listener.accept(value);
    return this;
  }

  /** Makes {@code CONFIG SET} refuse this setting. */
  public Setting<T> fixedAtStart() {
    fixedAtStart = true;
    return this;
  }

  public boolean isFixedAtStart() {
    return fixedAtStart;
  }

  /** Refuses any value but the present one, which is in use in a way that cannot follow it. */
  public void pin() {
    pinned = true;
  }

  public void unpin() {
    pinned = false;
  }

  /** Keeps the value out of messages, {@code MONITOR} and the slow log. */
  public Setting<T> secret() {
    secret = true;
    return this;
  }

  public boolean isSecret() {
    return secret;
  }

  /** Parses text, and gives the action that makes it the value. Either step may refuse it. */
  public Runnable prepare(String text) {
    T parsed = format.parse(text, value);
    return () -> set(parsed, new Request(text, format.print(parsed)));
  }

  /** The action that brings back the present value. */
  public Runnable undo() {
    T present = value;
    Request presentRequest = request;
    return () -> set(present, presentRequest);
  }

  /** Null if no text has been given. */
  public @Nullable Request request() {
    return request;
  }

  /** The printed value as the user left it, whatever the engine has made of it since. */
  public String requestedMeaning() {
    return request == null ? format.print(defaultValue) : request.meaning();
  }

  private void set(T newValue, @Nullable Request newRequest) {
    set(newValue);
    request = newRequest;
  }

  public void set(T newValue) {
    T old = value;
    if (pinned && !newValue.equals(old)) {
      throw new IllegalArgumentException("changing it takes a restart");
    }
    value = newValue;
    try {
      listeners.forEach(listener -> listener.accept(newValue));
    } catch (IllegalArgumentException refused) {
      value = old;
      throw refused;
    }
  }
}
