package dev.cinnabar.messaging;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * A list for each subject, to be used as a stack, a queue, a blocking queue or the latest N.
 *
 * <pre>{@code
 * var latest = Deques.builder(cinnabar, "latest", String.class).cap(100).build();
 * latest.addFirst("ann", "post-1");
 * List<String> ten = latest.range("ann", 0, 10);
 * }</pre>
 *
 * <p>An element is taken under a lease that ends only when it has been received, so a cut or an
 * interrupt loses none. Once it is returned, it is the caller's: for work that must outlast a
 * crash, use a job queue. An element has at most 1 MiB, and an empty deque has no key.
 */
public final class Deques<T> {
  private static final Step ADD = Step.writeScript(Deques.class, "deques/add.lua");
  private static final Step REMOVE = Step.writeScript(Deques.class, "deques/remove.lua");
  private static final Step READ = Step.readScript(Deques.class, "deques/read.lua");
  private static final Step LLEN = Step.readCommand("LLEN");
  private static final Step LINDEX = Step.readCommand("LINDEX");
  private static final Step UNLINK = Step.writeCommand("UNLINK");
  private static final int MOST_SEARCHED = 20_000;
  private static final String HEAD = "L";
  private static final String TAIL = "R";

  private final Kit kit;
  private final Parcels<T> parcels;
  private final String cap;
  private final EvictionCheck eviction;
  private final DequeTakes<T> takes;

  private Deques(Builder<T> builder) {
    kit = builder.kit;
    parcels = builder.parcels;
    cap = builder.cap;
    eviction = EvictionCheck.ofLastingKeys(kit, builder.allowEviction);
    takes = new DequeTakes<>(kit, parcels);
  }

  public static <T> Deques<T> of(Cinnabar cinnabar, String name, Class<T> type) {
    return builder(cinnabar, name, type).build();
  }

  public static <T> Builder<T> builder(Cinnabar cinnabar, String name, Class<T> type) {
    return builder(cinnabar, name, TypeOf.of(type));
  }

  public static <T> Builder<T> builder(Cinnabar cinnabar, String name, TypeOf<T> type) {
    return new Builder<>(cinnabar.kit("deques", name), type);
  }

  /** Returns the new length. Over the cap, the last element is dropped in the same step. */
  public long addFirst(String id, T element) {
    return add(id, HEAD, List.of(element));
  }

  /** Returns the new length. Over the cap, the first element is dropped in the same step. */
  public long addLast(String id, T element) {
    return add(id, TAIL, List.of(element));
  }

  /** Like {@link #addFirst} for each in turn, so the last of them ends up first. */
  public long addFirstAll(String id, Collection<? extends T> elements) {
    return add(id, HEAD, elements);
  }

  /** Like {@link #addLast} for each in turn. If the store fails, some may have been added. */
  public long addLastAll(String id, Collection<? extends T> elements) {
    return add(id, TAIL, elements);
  }

  /**
   * Removes the first element, if there is one.
   *
   * @throws CodecException if it cannot be decoded. It is moved to a list that the message names
   */
  public Optional<T> pollFirst(String id) {
    return takes.poll(keysOf(id), HEAD);
  }

  /** Like {@link #pollFirst}, at the other end. */
  public Optional<T> pollLast(String id) {
    return takes.poll(keysOf(id), TAIL);
  }

  /**
   * Like {@link #pollFirst}, but waits so long for an element. Waiting holds no connection.
   *
   * @throws java.util.concurrent.CancellationException if interrupted, which takes no element
   */
  public Optional<T> takeFirst(String id, Duration wait) {
    return takes.take(keysOf(id), HEAD, wait);
  }

  /** Like {@link #takeFirst}, at the other end. */
  public Optional<T> takeLast(String id, Duration wait) {
    return takes.take(keysOf(id), TAIL, wait);
  }

  public Optional<T> peekFirst(String id) {
    return peek(id, 0);
  }

  public Optional<T> peekLast(String id) {
    return peek(id, -1);
  }

  public long count(String id) {
    return kit.run(LLEN.on(keysOf(id).list())).asLong();
  }

  /** Up to 1,000 elements from an index on. The first has the index 0. */
  public List<T> range(String id, int from, int count) {
    Require.between("from", from, 0, Integer.MAX_VALUE);
    Require.between("count", count, 0, Cursor.MAX_SIZE);
    List<T> elements = new ArrayList<>();
    Optional<String> position = Optional.of("");
    while (position.isPresent() && elements.size() < count) {
      Reply read = read(keysOf(id), position.get(), from, count - elements.size());
      elements.addAll(elementsIn(read));
      position = read.get(1).optional().map(Reply::asString);
    }
    return List.copyOf(elements);
  }

  /**
   * The elements from first to last. Pages neither skip nor repeat while the ends change. A {@link
   * #remove} further on can make a page repeat an element.
   */
  public Page<T> elements(String id, Cursor cursor) {
    DequeKeys keys = keysOf(id);
    String listing = keys.list().name();
    String position =
        cursor.position(listing, at -> Long.toString(positionIn(at.get(0)))).orElse("");
    Reply read = read(keys, position, 0, cursor.size());
    return new Page<>(
        elementsIn(read), read.get(1).optional().map(next -> cursor.at(listing, next.asLong())));
  }

  /**
   * Removes the first element that is stored as the same bytes, and tells whether there was one.
   *
   * @throws RefusedException if the deque has over 20,000 elements and it is not among those first
   */
  public boolean remove(String id, T element) {
    return kit.run(REMOVE.on(keysOf(id).all()).with(parcels.encode(element), MOST_SEARCHED))
        .asBoolean();
  }

  /** Removes all elements, also those that could not be decoded. */
  public void clear(String id) {
    kit.run(UNLINK.on(keysOf(id).withUnreadable()));
  }

  private long add(String id, String end, Collection<? extends T> elements) {
    eviction.require();
    Call call = ADD.on(keysOf(id).all());
    long length = elements.isEmpty() ? count(id) : 0;
    for (List<byte[]> step : parcels.encodeInSteps(elements)) {
      List<Object> args = new ArrayList<>(List.of(end, cap));
      args.addAll(step);
      length = kit.run(call.withAll(args)).asLong();
    }
    return length;
  }

  private Optional<T> peek(String id, int index) {
    return kit.run(LINDEX.on(keysOf(id).list()).with(index)).optional().map(parcels::decode);
  }

  private Reply read(DequeKeys keys, String position, int index, int count) {
    return kit.run(READ.on(keys.all()).with(position, index, count));
  }

  private List<T> elementsIn(Reply read) {
    return read.get(0).asList().stream().map(parcels::decode).toList();
  }

  private static long positionIn(String text) {
    return Require.between("position", Long.parseLong(text), -(1L << 52), 1L << 52);
  }

  private DequeKeys keysOf(String id) {
    return new DequeKeys(kit.keys().subject(id));
  }

  /** The choices for deques. A bad one is refused at once. */
  public static final class Builder<T> {
    private final Kit kit;
    private final Parcels<T> parcels;
    private String cap = "";
    private boolean allowEviction;

    private Builder(Kit kit, TypeOf<T> type) {
      this.kit = kit;
      parcels = new Parcels<>(kit.format(type));
    }

    /** The most elements of a deque. Adding at one end drops the excess at the other. */
    public Builder<T> cap(int elements) {
      cap = Integer.toString(Require.between("cap", elements, 1, Integer.MAX_VALUE));
      return this;
    }

    /** Over how many hash tags the subjects spread, 16 by default. It is fixed at first use. */
    public Builder<T> shards(int shards) {
      kit.keys(shards);
      return this;
    }

    /** Accepts a store whose {@code maxmemory-policy} may evict deques. */
    public Builder<T> allowEviction() {
      allowEviction = true;
      return this;
    }

    public Deques<T> build() {
      return new Deques<>(this);
    }
  }
}
