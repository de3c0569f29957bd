package dev.cinnabar.ranking;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Terms;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Scored;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What is of interest now. An item's score is the sum of its events' weights, each halved for every
 * half-life that has passed since, by the store's clock.
 *
 * <pre>{@code
 * var news = Trending.of(cinnabar, "news", Duration.ofHours(6));
 * news.add("story-1", 5);
 * List<Standing> hot = news.top(10);
 * }</pre>
 *
 * <p>Scores never overflow, however long it runs. Beyond its capacity it forgets the lowest items,
 * which start again from nothing. The half-life is stored with the first event, and a client that
 * has another gets an {@link IllegalArgumentException} from its calls.
 */
public final class Trending {
  private static final Step ADD = Step.writeScript(Trending.class, "trending/add.lua");
  private static final Step TOP = Step.readScript(Trending.class, "trending/top.lua");
  private static final Step STANDING = Step.readScript(Trending.class, "trending/standing.lua");
  private static final Step ZREM = Step.writeCommand("ZREM");
  private static final Step ZCARD = Step.readCommand("ZCARD");

  private final Kit kit;
  private final Key items;
  private final long halfLife;
  private final int capacity;
  private final Terms.Agreement terms;
  private final Counter events;

  private Trending(Builder builder) {
    kit = builder.kit;
    items = kit.home().common("items");
    halfLife = builder.halfLife.toMillis();
    capacity = builder.capacity;
    terms = Rules.agreeOn(kit, "half-life " + Duration.ofMillis(halfLife), null);
    events = kit.meters().counter("events");
  }

  /** Keeps up to 10,000 items. The half-life is from 1 second to 366 days. */
  public static Trending of(Cinnabar cinnabar, String name, Duration halfLife) {
    return builder(cinnabar, name, halfLife).build();
  }

  public static Builder builder(Cinnabar cinnabar, String name, Duration halfLife) {
    return new Builder(cinnabar.kit("trending", name), halfLife);
  }

  /** Counts an event that happens now, with a weight above 0, and returns the item's score. */
  public double add(String item, Number weight) {
    Call call = adding(item, weight);
    terms.claim();
    double score = kit.run(call).asDouble();
    events.increment();
    return score;
  }

  /** Counts an event for each of any number of items. Each is atomic, but the whole is not. */
  public void addAll(Map<String, ? extends Number> weights) {
    List<Call> calls =
        weights.entrySet().stream().map(event -> adding(event.getKey(), event.getValue())).toList();
    terms.claim();
    kit.runAll(calls);
    events.increment(calls.size());
  }

  /** Forgets an item, and tells whether it was known. */
  public boolean remove(String item) {
    terms.verify();
    return kit.run(ZREM.on(items).with(stored(item))).asBoolean();
  }

  public long count() {
    return read(ZCARD.on(items)).asLong();
  }

  /** The items with the highest scores now, at most 1,000. */
  public List<Standing> top(int count) {
    if (Require.between("The count", count, 0, Cursor.MAX_SIZE) == 0) {
      return List.of();
    }
    List<Scored> top = Scored.listOf(read(TOP.on(items).with(halfLife, count - 1)));
    return IntStream.range(0, top.size())
        .mapToObj(i -> new Standing(i + 1L, top.get(i).id(), top.get(i).score()))
        .toList();
  }

  public Optional<Standing> standing(String item) {
    return read(STANDING.on(items).with(halfLife, stored(item)))
        .optional()
        .map(found -> new Standing(found.get(0).asLong() + 1, item, found.get(1).asDouble()));
  }

  private Call adding(String item, Number weight) {
    double value = Scores.exact("The weight", weight);
    if (value <= 0) {
      throw Require.refusal("The weight", weight, "must be above 0");
    }
    return ADD.on(items).with(halfLife, stored(item), value, capacity);
  }

  private Reply read(Call call) {
    Reply reply = kit.run(call);
    terms.verify();
    return reply;
  }

  private static String stored(String item) {
    return Escapes.escape(requireNonNull(item, "item"));
  }

  /** The choices for {@link Trending}. A bad one is refused at once. */
  public static final class Builder {
    private static final Duration SHORTEST = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofDays(366);
    private static final int MAX_CAPACITY = 10_000_000;

    private final Kit kit;
    private final Duration halfLife;
    private int capacity = 10_000;

    private Builder(Kit kit, Duration halfLife) {
      this.kit = kit;
      this.halfLife = Require.between("halfLife", halfLife, SHORTEST, LONGEST);
    }

    /** The most items to keep. One more drops the lowest tenth, up to 1,000 of them. */
    public Builder capacity(int capacity) {
      this.capacity = Require.between("capacity", capacity, 1, MAX_CAPACITY);
      return this;
    }

    public Trending build() {
      return new Trending(this);
    }
  }
}
