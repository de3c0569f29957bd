package dev.cinnabar.step;

import java.util.List;
import java.util.Locale;

/**
 * One atomic thing that a recipe does: a plain command, or the body of a Lua function in a resource
 * file. Keep each in a constant.
 *
 * <pre>{@code
 * static final Step GET = Step.readCommand("GET");
 * static final Step ADD = Step.writeScript(Tally.class, "add.lua");
 *
 * long total = kit.run(ADD.on(key).with(amount)).asLong();
 * }</pre>
 *
 * <p>A script sees the tables {@code keys} and {@code args}, and must not use {@code KEYS} or
 * {@code ARGV}, since several calls may travel as one script. It also has:
 *
 * <ul>
 *   <li>{@code now_ms()} and {@code now_us()}: the server's time, which stands still during a call;
 *   <li>{@code digits(n)}: a whole number as a string, where {@code tostring} keeps 14 digits;
 *   <li>{@code memo}: a table that calls which travel together share, to spare them a lookup. It
 *       may be empty at any call;
 *   <li>a line {@code --include lease.lua}, which pastes that resource in its place, once. The path
 *       is relative to the including file, unless it starts with a slash.
 * </ul>
 *
 * <p>A script touches only keys in {@code keys}, checks everything before its first write, and
 * refuses with {@code return redis.error_reply('CODE why')}. Lua rounds past 2^53, so a long that
 * may be larger travels as a string.
 */
public final class Step {
  /** A command that writes runs inside Lua on a remote store, whose {@code unpack} has a limit. */
  private static final int MAX_WRITE_ARGUMENTS = 7_000;

  private final String name;
  private final boolean writes;
  private final byte[][] words;
  private final String lua;

  private Step(String name, boolean writes, byte[][] words, String lua) {
    this.name = name;
    this.writes = writes;
    this.words = words;
    this.lua = lua;
  }

  /** A command that changes nothing, and so may be repeated. It is sent as: name, keys, args. */
  public static Step readCommand(String name) {
    return command(name, false);
  }

  /** A command that writes. It is sent as: name, keys, args. */
  public static Step writeCommand(String name) {
    return command(name, true);
  }

  /** A script that the store forbids to write, from a resource beside a class. */
  public static Step readScript(Class<?> owner, String resource) {
    return new Step(resource, false, new byte[0][], LuaSource.load(owner, resource));
  }

  /** A script that may write or publish, from a resource beside a class. */
  public static Step writeScript(Class<?> owner, String resource) {
    return new Step(resource, true, new byte[0][], LuaSource.load(owner, resource));
  }

  private static Step command(String name, boolean writes) {
    if (!name.matches("\\w+( [\\w-]+)?")) {
      throw new IllegalArgumentException("'" + name + "' is not the name of a command");
    }
    String upper = name.toUpperCase(Locale.ROOT);
    byte[][] words = Command.of((Object[]) upper.split(" ", -1)).words();
    String lua =
        "local command = {'%s'}\n".formatted(upper.replace(" ", "', '"))
            + LuaSource.load(Step.class, "command.lua");
    return new Step(upper, writes, words, lua);
  }

  /**
   * A call of this step on one or more keys.
   *
   * @throws IllegalArgumentException if the keys span slots, which would fail on Cluster
   */
  public Call on(Key... keys) {
    if (keys.length == 0) {
      throw new IllegalArgumentException("The step " + name + " needs at least one key");
    }
    for (Key key : keys) {
      if (key.slot() != keys[0].slot()) {
        throw new IllegalArgumentException(
            "The keys %s and %s of the step %s are in different slots: take them from one shard"
                .formatted(keys[0], key, name));
      }
    }
    return new Call(this, keys, Call.NO_ARGS, false);
  }

  public Call on(List<Key> keys) {
    return on(keys.toArray(new Key[0]));
  }

  void requireFit(int arguments) {
    if (writes && isCommand() && arguments > MAX_WRITE_ARGUMENTS) {
      throw new IllegalArgumentException(
          "The step %s has %d keys and arguments, but the limit is %d: split it"
              .formatted(name, arguments, MAX_WRITE_ARGUMENTS));
    }
  }

  public boolean writes() {
    return writes;
  }

  public boolean isCommand() {
    return words.length > 0;
  }

  byte[][] words() {
    return words;
  }

  /** For backends: the step as the body of a Lua function of {@code keys} and {@code args}. */
  public String lua() {
    return lua;
  }

  @Override
  public String toString() {
    return name;
  }
}
