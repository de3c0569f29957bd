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

  record State<T>(T value, @Nullable Request request) {}

  private final String name;
  private final Format<T> format;
  private final T defaultValue;
  private final List<Consumer<T>> listeners = new ArrayList<>();
  private final List<Consumer<T>> followers = new ArrayList<>();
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

  /**
   * Calls a listener with the value now and after each change. It may refuse a value by throwing
   * {@link IllegalArgumentException} with the reason.
   */
  public Setting<T> onValue(Consumer<T> listener) {
    listeners.add(listener);
    listener.accept(value);
    return this;
  }

  /**
   * Calls a follower after each later change, once nothing can refuse it or those made with it.
   * This is for an effect that going back to the old value would not undo.
   */
  public void onCommit(Consumer<T> follower) {
    followers.add(follower);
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

  /** The action that brings back the present value. */
  public Runnable undo() {
    State<T> present = state();
    return () -> change(present);
  }

  /** Null if no text has been given. */
  public @Nullable Request request() {
    return request;
  }

  /** The printed value as the user left it, whatever the engine has made of it since. */
  public String requestedMeaning() {
    return request == null ? format.print(defaultValue) : request.meaning();
  }

  /** Gives the setting a value of the engine's own choosing, which leaves the request as it is. */
  public void set(T newValue) {
    change(new State<>(newValue, request));
  }

  private void change(State<T> state) {
    new Changes().add(name, this, state).apply();
  }

  State<T> state() {
    return new State<>(value, request);
  }

  State<T> parse(String text) {
    T parsed = format.parse(text, value);
    return new State<>(parsed, new Request(text, format.print(parsed)));
  }

  void requireUnpinned(T newValue) {
    if (pinned && !newValue.equals(value)) {
      throw new IllegalArgumentException("changing it takes a restart");
    }
  }

  void assign(State<T> state) {
    value = state.value;
    request = state.request;
  }

  void announce() {
    listeners.forEach(listener -> listener.accept(value));
  }

  void commit() {
    followers.forEach(follower -> follower.accept(value));
  }
}
