package dev.cinnabar;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.backend.Access;
import dev.cinnabar.backend.Backend;
import dev.cinnabar.backend.ReadOnlySteps;
import dev.cinnabar.backend.engine.EngineBackend;
import dev.cinnabar.backend.lettuce.LettuceBackend;
import dev.cinnabar.check.Require;
import dev.cinnabar.codec.Codec;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Workshop;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import io.lettuce.core.AbstractRedisClient;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A store, from which recipes are made. Open one for the application, and share it among threads.
 *
 * <pre>{@code
 * try (Cinnabar cinnabar = Cinnabar.open("file:data")) {
 *   long views = Counters.of(cinnabar, "views").add("post-1", 1);
 * }
 * }</pre>
 *
 * <p>A write is applied once and answered, or it throws a {@link CinnabarException} whose class
 * tells what is known. It is never applied twice.
 */
public final class Cinnabar implements AutoCloseable {
  private final Backend backend;
  private final Workshop workshop;

  private Cinnabar(Backend backend, Workshop.Settings settings) {
    this.backend = backend;
    workshop = new Workshop(backend, settings);
  }

  /**
   * Opens {@code mem:}, {@code file:PATH}, {@code redis://HOST:PORT}, {@code rediss://HOST:PORT},
   * {@code redis-sentinel://HOST:PORT[,...]#PRIMARY} or {@code redis-cluster://HOST:PORT[,...]}.
   *
   * @throws IllegalArgumentException if the URI is none of these
   * @throws NotAppliedException if the server cannot be reached, or refuses the password
   */
  public static Cinnabar open(String uri) {
    return builder(uri).open();
  }

  public static Builder builder(String uri) {
    return new Builder(Location.parse(uri));
  }

  /** Uses an engine that the caller has started and will close, and by default its clock. */
  public static Builder builder(Engine engine) {
    return new Builder(new Location.Running(engine)).clock(engine.core().clock());
  }

  /**
   * What a recipe is made from. The same kind and name give the same kit, which lives as long as
   * this Cinnabar: so names are few, and what varies without bound is a subject's id.
   *
   * @param kind a lower-case word, such as {@code cache}
   * @param name any text of up to 256 characters that is not blank
   */
  public Kit kit(String kind, String name) {
    return workshop.kit(kind, name);
  }

  /**
   * Runs a raw command, with no namespace added. It is never sent again after a cut. On Cluster, a
   * command without a key goes to one of the nodes.
   *
   * @param command its name and arguments, each a {@code String}, a {@code byte[]} or a number
   * @throws IllegalArgumentException if it would block or change a shared connection, as {@code
   *     BLPOP}, {@code MULTI}, {@code SELECT} and {@code SUBSCRIBE} would
   */
  public Reply call(Object... command) {
    return backend.send(List.of(Command.of(command))).get(0).orThrow();
  }

  public Pipeline pipeline() {
    return new Pipeline(backend::send);
  }

  /** The servers that hold the data: one, except on Cluster. {@link KeyScan} lists their keys. */
  public List<Primary> primaries() {
    return backend.primaries().stream().map(place -> new Primary(backend, place)).toList();
  }

  /**
   * Asks whether the store would still let this Cinnabar in. A connection outlives a change of its
   * password, so a program that acts for others needs to know.
   *
   * @throws RefusedException if a primary refuses the login
   * @throws NotAppliedException if none can be reached
   */
  public void checkLogin() {
    List<Reply> answers = backend.logInAgain();
    for (Reply answer : answers) {
      if (answer.failure().orElse(null) instanceof RefusedException) {
        answer.orThrow();
      }
    }
    if (answers.stream().allMatch(answer -> answer.failure().isPresent())) {
      answers.get(0).orThrow();
    }
  }

  /**
   * Closes the recipes, then the store, and ends all threads. It takes at most about twice the
   * timeout, even if the server is silent. A second call does nothing.
   */
  @Override
  public void close() {
    workshop.close();
  }

  /** The choices for a Cinnabar. A bad one is refused at once. */
  public static final class Builder {
    private static final Duration SHORTEST_TIMEOUT = Duration.ofMillis(100);
    private static final Duration LONGEST_TIMEOUT = Duration.ofHours(1);

    private final Location location;
    private String namespace = "cinnabar";
    private Duration timeout = Duration.ofSeconds(10);
    private Supplier<Codec> codec = Codec::json;
    private MeterRegistry registry = new CompositeMeterRegistry();
    private @Nullable EngineClock clock;
    private @Nullable AbstractRedisClient client;
    private Access access = new Access(null, null);
    private boolean readOnlyRecipes;

    private Builder(Location location) {
      this.location = location;
    }

    /** What every key and channel of the recipes starts with. The default is {@code cinnabar}. */
    public Builder namespace(String namespace) {
      this.namespace = Workshop.requireName("namespace", namespace);
      return this;
    }

    /**
     * The clock of the recipes' timers and waits, and of an engine that the URI opens. A remote
     * server keeps its own, and the timeout is always real time.
     */
    public Builder clock(EngineClock clock) {
      this.clock = requireNonNull(clock, "clock");
      return this;
    }

    /**
     * Acts as this user, whatever login the URI has. On an engine, the user's rules then hold as
     * they would for a client of its server. A store without passwords takes {@code default} and
     * "".
     */
    public Builder login(String user, String password) {
      Access.Login login =
          new Access.Login(requireNonNull(user, "user"), requireNonNull(password, "password"));
      access = new Access(login, access.database());
      return this;
    }

    /** Uses this database, whichever the URI names. Cluster has only 0. */
    public Builder database(int number) {
      access =
          new Access(access.login(), Require.between("database", number, 0, Integer.MAX_VALUE));
      return this;
    }

    /**
     * Makes the recipes refuse with {@code READONLY} whatever would write, as even a read may, to
     * tidy up. Raw commands are not checked.
     */
    public Builder readOnlyRecipes() {
      readOnlyRecipes = true;
      return this;
    }

    /** How values are stored. The default is {@link Codec#json}. */
    public Builder codec(Codec codec) {
      requireNonNull(codec, "codec");
      this.codec = () -> codec;
      return this;
    }

    /**
     * The longest that a call to a remote store takes, with its retries. The default is 10 seconds.
     * A connection that is silent for a third of it is replaced.
     */
    public Builder timeout(Duration timeout) {
      this.timeout = Require.between("timeout", timeout, SHORTEST_TIMEOUT, LONGEST_TIMEOUT);
      return this;
    }

    /** Where the recipes register their meters. By default they keep none. */
    public Builder meters(MeterRegistry registry) {
      this.registry = requireNonNull(registry, "registry");
      return this;
    }

    /**
     * Shares the threads, and takes the TLS and socket options, of a Lettuce client. Cinnabar opens
     * its own connections to the URI, and neither changes nor closes the client.
     */
    public Builder lettuce(AbstractRedisClient client) {
      if (!(location instanceof Location.Remote)) {
        throw new IllegalArgumentException("lettuce is set, but the store is in this process");
      }
      this.client = requireNonNull(client, "client");
      return this;
    }

    /** Starts the engine, or connects to the server. */
    public Cinnabar open() {
      Backend backend = readOnlyRecipes ? new ReadOnlySteps(backend()) : backend();
      return new Cinnabar(
          backend, new Workshop.Settings(namespace, timeout, clock, codec, registry));
    }

    private Backend backend() {
      if (location instanceof Location.Remote remote) {
        return LettuceBackend.connect(
            remote.servers().with(access), Escapes.escape(namespace), timeout, client);
      }
      if (location instanceof Location.Running running) {
        return EngineBackend.open(running.engine(), false, access);
      }
      Engine.Builder engine = Engine.builder();
      if (location instanceof Location.Directory directory) {
        engine.directory(directory.path());
      }
      if (clock != null) {
        engine.clock(clock);
      }
      return EngineBackend.open(engine.start(), true, access);
    }
  }
}
