package dev.cinnabar.analytics;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Shard;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Who is online. A user is online from a heartbeat until the timeout has passed without another, so
 * one whose client vanishes goes offline with nobody's help. Times are the server's.
 *
 * <pre>{@code
 * var chat = Presence.of(cinnabar, "chat", Duration.ofMinutes(1));
 * boolean arrived = chat.heartbeat("ann");
 * long online = chat.count();
 * }</pre>
 */
public final class Presence {
  private static final Step HEARTBEAT = Step.writeScript(Presence.class, "presence/heartbeat.lua");
  private static final Step LEAVE = Step.writeScript(Presence.class, "presence/leave.lua");
  private static final Step IS_ONLINE = Step.readScript(Presence.class, "presence/is-online.lua");
  private static final Step COUNT = Step.readScript(Presence.class, "presence/count.lua");
  private static final Step GET = Step.readCommand("GET");

  private final Kit kit;
  private final long timeoutMillis;
  private final long retentionMillis;

  private Presence(Builder choices) {
    kit = choices.kit;
    timeoutMillis = choices.timeout.toMillis();
    retentionMillis = choices.retention.toMillis();
  }

  /** Give a timeout of two or three heartbeats, so that one may be lost. */
  public static Presence of(Cinnabar cinnabar, String name, Duration timeout) {
    return builder(cinnabar, name, timeout).build();
  }

  public static Builder builder(Cinnabar cinnabar, String name, Duration timeout) {
    return new Builder(cinnabar.kit("presence", name), timeout);
  }

  /** Keeps a user online for the timeout, and tells whether the user was offline until now. */
  public boolean heartbeat(String id) {
    return kit.run(beating(id)).asBoolean();
  }

  /** A heartbeat for any number of users. Returns those who were offline, in the order given. */
  public List<String> heartbeatAll(Collection<String> ids) {
    List<String> users = List.copyOf(ids);
    return thoseConfirmed(users, users.stream().map(this::beating).toList());
  }

  /** Takes a user offline at once, and tells whether the user was online. */
  public boolean leave(String id) {
    return kit.run(writing(LEAVE, id).with(Escapes.escape(id), retentionMillis)).asBoolean();
  }

  public boolean isOnline(String id) {
    return kit.run(asking(id)).asBoolean();
  }

  /** Those of any number of users who are online, in the order given. */
  public List<String> onlineAmong(Collection<String> ids) {
    List<String> users = List.copyOf(ids);
    return thoseConfirmed(users, users.stream().map(this::asking).toList());
  }

  /**
   * When a user last sent a heartbeat or left. Empty once offline for longer than the retention.
   */
  public Optional<Instant> lastSeen(String id) {
    return kit.run(GET.on(kit.keys().subject(id)))
        .optional()
        .map(millis -> Instant.ofEpochMilli(millis.asLong()));
  }

  /** How many users are online. */
  public long count() {
    List<Call> counts = kit.keys().shards().stream().map(s -> COUNT.on(onlineIn(s))).toList();
    return kit.runAll(counts).stream().mapToLong(Reply::asLong).sum();
  }

  private Call beating(String id) {
    return writing(HEARTBEAT, id).with(Escapes.escape(id), timeoutMillis, retentionMillis);
  }

  private Call writing(Step step, String id) {
    Shard shard = kit.keys().shardOf(id);
    return step.on(onlineIn(shard), shard.subject(id));
  }

  private Call asking(String id) {
    return IS_ONLINE.on(onlineIn(kit.keys().shardOf(id))).with(Escapes.escape(id));
  }

  private List<String> thoseConfirmed(List<String> users, List<Call> calls) {
    List<Reply> replies = kit.runAll(calls);
    return IntStream.range(0, users.size())
        .filter(i -> replies.get(i).asBoolean())
        .mapToObj(users::get)
        .toList();
  }

  private static Key onlineIn(Shard shard) {
    return shard.common("online");
  }

  /** The choices for presence. A bad one is refused at once. */
  public static final class Builder {
    private final Kit kit;
    private final Duration timeout;
    private Duration retention = Duration.ofDays(30);

    private Builder(Kit kit, Duration timeout) {
      this.kit = kit;
      this.timeout = Require.lifetime("timeout", timeout);
    }

    /** How long the last-seen time is kept after a user has gone offline, 30 days by default. */
    public Builder retention(Duration retention) {
      this.retention = Require.lifetime("retention", retention);
      return this;
    }

    /** Over how many hash tags the users spread, 16 by default. It is fixed at first use. */
    public Builder shards(int shards) {
      kit.keys(shards);
      return this;
    }

    public Presence build() {
      return new Presence(this);
    }
  }
}
