package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** One run of one command: its arguments, its reply, and what its handler may reach. */
public final class Call extends Arguments {
  /** Who issued the command. */
  public enum Origin {
    CLIENT,
    TRANSACTION,
    SCRIPT,
    /** The log, as it is read at the start. */
    REPLAY
  }

  /** As a timeout: wait without end. */
  public static final long FOREVER = 0;

  private static final long WORTH_CHECKING_BYTES = 32 * 1024;

  private final Core core;
  private final Client client;
  private final Command command;
  private final Reply reply;
  private final Origin origin;
  boolean logged;
  private boolean exemptFromMaxMemory;

  public Call(Client client, Command command, byte[][] args, Reply reply, Origin origin) {
    super(args, command.parent() == null ? 1 : 2);
    this.core = client.core;
    this.client = client;
    this.command = command;
    this.reply = reply;
    this.origin = origin;
  }

  public Core core() {
    return core;
  }

  public Client client() {
    return client;
  }

  public Command command() {
    return command;
  }

  public Reply reply() {
    return reply;
  }

  public Origin origin() {
    return origin;
  }

  public Database db() {
    return client.db();
  }

  public Keyspace keyspace() {
    return core.keyspace();
  }

  public Layout layout() {
    return core.keyspace().layout();
  }

  public RandomGenerator random() {
    return core.random();
  }

  /** Unix milliseconds. */
  public long now() {
    return core.keyspace().now();
  }

  public CommandException wrongArity() {
    return Errors.wrongArity(command.name());
  }

  /** The error for a subcommand whose arguments make no sense. */
  public CommandException subcommandSyntax() {
    return Errors.error(
        "unknown subcommand or wrong number of arguments for '%s'. Try %s HELP."
            .formatted(Bytes.text(arg(1), 128), Bytes.text(arg(0)).toUpperCase(Locale.ROOT)));
  }

  /** Reads the next argument as the number of a database. */
  public Database nextDatabase() {
    long index = nextLong(Integer.MIN_VALUE, Integer.MAX_VALUE);
    if (index < 0 || index >= keyspace().databases().size()) {
      throw Errors.databaseOutOfRange();
    }
    return keyspace().databases().get((int) index);
  }

  /** Call before allocating much more than the arguments took: an {@code OOM} error if it must. */
  public void reserve(long bytes) {
    if (bytes >= WORTH_CHECKING_BYTES && origin != Origin.REPLAY) {
      core.publishMemory();
      core.budget().require(bytes);
    }
  }

  /** Lets the command run over {@code maxmemory}, as part of a script that cannot stop half-way. */
  public void exemptFromMaxMemory() {
    exemptFromMaxMemory = true;
  }

  public boolean isExemptFromMaxMemory() {
    return exemptFromMaxMemory;
  }

  /** Whether {@link #logAs} has any effect, for a handler to which preparing it is costly. */
  public boolean isLogging() {
    return keyspace().journal() != null;
  }

  /**
   * Puts another command into the journal instead of this one, which would not do the same when run
   * again. It may be called several times. Without it, a command that changed something is recorded
   * as it came.
   *
   * @param parts each a {@code byte[]}, a {@code String} or a {@code Long}
   */
  public void logAs(Object... parts) {
    logged = true;
    if (isLogging()) {
      byte[][] record = new byte[parts.length][];
      for (int i = 0; i < parts.length; i++) {
        record[i] = encode(parts[i]);
      }
      keyspace().record(db(), record);
    }
  }

  private static byte[] encode(Object part) {
    if (part instanceof byte[] bytes) {
      return bytes;
    }
    return part instanceof Long number ? Longs.format(number) : Bytes.of((String) part);
  }

  /** Reads the next argument as seconds to wait, and gives the deadline or {@link #FOREVER}. */
  public long nextTimeoutSeconds() {
    double millis = Math.ceil(nextDouble("timeout is not a float or out of range") * 1000);
    if (millis >= Long.MAX_VALUE) {
      throw Errors.error("timeout is out of range");
    }
    return deadlineAfter((long) millis);
  }

  /** As {@link #nextTimeoutSeconds}, for whole milliseconds. */
  public long nextTimeoutMillis() {
    return deadlineAfter(
        nextLong(Long.MIN_VALUE, Long.MAX_VALUE, "timeout is not an integer or out of range"));
  }

  private long deadlineAfter(long millis) {
    if (millis < 0) {
      throw Errors.error("timeout is negative");
    }
    if (millis > Long.MAX_VALUE - now()) {
      throw Errors.error("timeout is out of range");
    }
    return millis == 0 ? FOREVER : now() + millis;
  }

  /** False inside a transaction or a script, where a blocking command must answer at once. */
  public boolean mayBlock() {
    return origin == Origin.CLIENT;
  }

  /**
   * Leaves the command unanswered. It is run again when one of the keys changes and holds that
   * kind; if it then blocks again, it keeps its turn and its deadline. A timeout answers with a
   * missing array, and so does a command that {@link #mayBlock may not block}, at once.
   */
  public void block(List<byte[]> keys, Kind kind, long deadline) {
    core.blocking().block(new Wait(this, keys, kind, false, Reply::nilArray), deadline);
  }

  /** As {@link #block}, but also runs the command again if a key goes or changes its kind. */
  public void blockWhileKeysExist(List<byte[]> keys, Kind kind, long deadline) {
    core.blocking().block(new Wait(this, keys, kind, true, Reply::nilArray), deadline);
  }

  /** Leaves the command unanswered until the deadline, or until {@link Blocking#answer}. */
  public void sleep(long deadline, Consumer<Reply> onTimeout) {
    core.blocking().block(new Wait(this, List.of(), Kind.STRING, false, onTimeout), deadline);
  }
}
