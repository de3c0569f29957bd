package dev.cinnabar.engine.command;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.Population;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@code SRANDMEMBER}, {@code HRANDFIELD} and {@code ZRANDMEMBER}: {@code key [count
 * [option]]}. A positive count asks for distinct elements, a negative one allows repeats.
 *
 * <p>Every element, and every subset of the asked size, has the same chance. A few distinct
 * elements are drawn until enough differ, which takes under 1.5 draws each. From a third of the
 * collection up, one walk takes each element with the chance {@code wanted / left}. Either way the
 * time is in proportion to the count, except that a packed collection is walked once.
 *
 * @param <E> an element of the collection
 */
public final class RandomPicks<E> {
  private static final int WALK_FROM_ONE_IN = 3;
  private static final long LEAST_REPLY_BYTES = "$0\r\n\r\n".length();
  private static final long BYTES_TO_REMEMBER_A_DRAW = 80;

  /** Finds the key's collection, once the arguments have been checked. */
  @FunctionalInterface
  public interface Lookup<E> {
    @Nullable Population<E> find(Call call, byte[] key);
  }

  private final Lookup<E> lookup;
  private final BiConsumer<Reply, E> name;
  private final @Nullable String option;
  private final BiConsumer<Reply, E> detail;

  /** A command without an option, which writes each element as one string. */
  public RandomPicks(Lookup<E> lookup, BiConsumer<Reply, E> name) {
    this(lookup, name, null, (reply, element) -> {});
  }

  /** A command whose option, such as {@code WITHSCORES}, pairs each name with a detail. */
  public RandomPicks(
      Lookup<E> lookup,
      BiConsumer<Reply, E> name,
      @Nullable String option,
      BiConsumer<Reply, E> detail) {
    this.lookup = lookup;
    this.name = name;
    this.option = option;
    this.detail = detail;
  }

  /** The command's handler. */
  public void answer(Call call) {
    byte[] key = call.next();
    if (!call.hasNext()) {
      answerOne(call, lookup.find(call, key));
      return;
    }
    if (option == null && call.remaining() > 1) {
      throw Errors.syntax();
    }
    long count = call.nextLong(-Long.MAX_VALUE, Long.MAX_VALUE);
    boolean paired = option != null && call.take(option);
    call.expectEnd();
    if (paired && Math.abs(count) > Long.MAX_VALUE / 2) {
      throw Errors.error("value is out of range");
    }
    Population<E> population = lookup.find(call, key);
    if (population == null) {
      call.reply().array(0);
    } else if (count < 0) {
      withRepeats(population, -count, call.random(), begin(call, -count, paired));
    } else {
      int wanted = (int) Math.min(count, population.size());
      distinct(call, population, wanted, begin(call, wanted, paired));
    }
  }

  private void answerOne(Call call, @Nullable Population<E> population) {
    if (population == null) {
      call.reply().nil();
    } else {
      name.accept(call.reply(), population.random(call.random()));
    }
  }

  /** Starts a reply of this many elements, and gives what writes each. */
  private Consumer<E> begin(Call call, long count, boolean paired) {
    long strings = paired ? 2 * count : count;
    long bytes = Math.min(strings, Long.MAX_VALUE / 2 / LEAST_REPLY_BYTES) * LEAST_REPLY_BYTES;
    if (strings > Integer.MAX_VALUE) {
      throw Errors.heapTooSmall(bytes);
    }
    call.reserve(bytes);
    Reply reply = call.reply();
    if (!paired) {
      reply.array((int) count);
      return element -> name.accept(reply, element);
    }
    reply.pairs((int) count);
    return element -> {
      reply.pair();
      name.accept(reply, element);
      detail.accept(reply, element);
    };
  }

  private static <E> void withRepeats(
      Population<E> population, long count, RandomGenerator random, Consumer<E> action) {
    List<E> listed = new ArrayList<>();
    if (count > 1 && population.drawsByWalking()) {
      population.forEach(listed::add);
    }
    for (long i = 0; i < count; i++) {
      action.accept(
          listed.isEmpty() ? population.random(random) : listed.get(random.nextInt(listed.size())));
    }
  }

  /** Visits {@code count} different elements of a collection that has at least as many. */
  private static <E> void distinct(
      Call call, Population<E> population, int count, Consumer<E> action) {
    if (count > population.size() / WALK_FROM_ONE_IN
        || (count > 1 && population.drawsByWalking())) {
      population.forEach(new Sieve<>(count, population.size(), call.random(), action));
      return;
    }
    call.reserve(count * BYTES_TO_REMEMBER_A_DRAW);
    Set<E> drawn = new HashSet<>();
    while (drawn.size() < count) {
      E element = population.random(call.random());
      if (drawn.add(element)) {
        action.accept(element);
      }
    }
  }

  /** Lets exactly so many of the elements that it is shown through. */
  private static final class Sieve<E> implements Consumer<E> {
    private final RandomGenerator random;
    private final Consumer<E> action;
    private int wanted;
    private int left;

    Sieve(int wanted, int left, RandomGenerator random, Consumer<E> action) {
      this.wanted = wanted;
      this.left = left;
      this.random = random;
      this.action = action;
    }

    @Override
    public void accept(E element) {
      if (wanted == left || (wanted > 0 && random.nextInt(left) < wanted)) {
        wanted--;
        action.accept(element);
      }
      left--;
    }
  }
}
