package dev.cinnabar.ranking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A set of terms in order, to be searched by how they start: names, phone numbers, words to
 * complete.
 *
 * <pre>{@code
 * var names = PrefixIndex.of(cinnabar, "names");
 * names.add("Adam");
 * Page<String> found = names.startingWith("a", Cursor.first(10));
 * }</pre>
 *
 * <p>Searching and order ignore case, accents and width, and then go by code point. Terms are kept
 * as they were given, so "Adam" and "adam" are two.
 */
public final class PrefixIndex {
  private static final Step ZADD = Step.writeCommand("ZADD");
  private static final Step ZREM = Step.writeCommand("ZREM");
  private static final Step UNLINK = Step.writeCommand("UNLINK");
  private static final Step ZSCORE = Step.readCommand("ZSCORE");
  private static final Step ZLEXCOUNT = Step.readCommand("ZLEXCOUNT");
  private static final Step ZRANGE = Step.readCommand("ZRANGE");
  private static final int TERMS_PER_STEP = 64;

  /** Ends the folded term. It sorts first, so a term comes before those that continue it. */
  private static final char SEPARATOR = '\0';

  private final Kit kit;
  private final Key terms;

  private PrefixIndex(Kit kit) {
    this.kit = kit;
    terms = kit.home().common("index");
  }

  public static PrefixIndex of(Cinnabar cinnabar, String name) {
    return new PrefixIndex(cinnabar.kit("prefix-index", name));
  }

  /** Tells whether the term is new. */
  public boolean add(String term) {
    return kit.run(ZADD.on(terms).with(0, stored(term))).asBoolean();
  }

  /** Adds any number of terms, and returns how many were new. The whole is not atomic. */
  public long addAll(Collection<String> all) {
    return changeAll(ZADD, all, term -> Stream.of("0", stored(term)));
  }

  /** Tells whether the term was there, in exactly this spelling. */
  public boolean remove(String term) {
    return kit.run(ZREM.on(terms).with(stored(term))).asBoolean();
  }

  /** Removes any number of terms, and returns how many were there. The whole is not atomic. */
  public long removeAll(Collection<String> all) {
    return changeAll(ZREM, all, term -> Stream.of(stored(term)));
  }

  public void clear() {
    kit.run(UNLINK.on(terms));
  }

  /** Whether the term is there, in exactly this spelling. */
  public boolean contains(String term) {
    return !kit.run(ZSCORE.on(terms).with(stored(term))).isNull();
  }

  public long count() {
    return count("");
  }

  /** How many terms start with a prefix. */
  public long count(String prefix) {
    return count(prefix, prefix);
  }

  /** How many terms {@link #between} lists. */
  public long count(String first, String last) {
    Range range = Range.of(first, last);
    return kit.run(ZLEXCOUNT.on(terms).with(range.from(), range.till())).asLong();
  }

  /** The terms that start with a prefix, in order. The empty prefix gives all. */
  public Page<String> startingWith(String prefix, Cursor cursor) {
    return between(prefix, prefix, cursor);
  }

  /**
   * The terms from one prefix to another, in order. Both are included with all that continues them:
   * "132" to "134" holds "1349999".
   */
  public Page<String> between(String first, String last, Cursor cursor) {
    Range range = Range.of(first, last);
    String listing = terms.child(range.first).child(range.last).name();
    byte[] from = cursor.position(listing, at -> range.after(at.get(0))).orElseGet(range::from);
    Reply members =
        kit.run(ZRANGE.on(terms).with(from, range.till(), "BYLEX", "LIMIT", 0, cursor.size() + 1));
    List<String> found = new ArrayList<>(members.size());
    for (int i = 0; i < members.size(); i++) {
      String member = members.get(i).asString();
      found.add(Escapes.unescape(member.substring(member.indexOf(SEPARATOR) + 1)));
    }
    if (found.size() <= cursor.size()) {
      return Page.last(found);
    }
    Cursor next = cursor.at(listing, found.get(cursor.size() - 1));
    return new Page<>(found.subList(0, cursor.size()), Optional.of(next));
  }

  private long changeAll(Step step, Collection<String> all, Function<String, Stream<String>> args) {
    return kit
        .runAll(
            Portions.of(all, TERMS_PER_STEP).stream()
                .map(chunk -> step.on(terms).withAll(chunk.stream().flatMap(args).toList()))
                .toList())
        .stream()
        .mapToLong(Reply::asLong)
        .sum();
  }

  private static String stored(String term) {
    return Folding.fold(requireNonNull(term, "term")) + SEPARATOR + Escapes.escape(term);
  }

  /** Two folded prefixes, as the bounds of {@code BYLEX}. */
  private record Range(String first, String last) {
    /** UTF-8 never has this byte, so it sorts after every way to go on. */
    private static final byte AFTER_ALL = (byte) 0xFF;

    static Range of(String first, String last) {
      Range range =
          new Range(
              Folding.fold(requireNonNull(first, "prefix")),
              Folding.fold(requireNonNull(last, "prefix")));
      if (Arrays.compareUnsigned(range.from(), range.till()) > 0) {
        throw Require.refusal(
            "The range", "'%s' to '%s'".formatted(first, last), "must have the lesser first");
      }
      return range;
    }

    byte[] from() {
      return ("[" + first).getBytes(UTF_8);
    }

    byte[] till() {
      byte[] prefix = ("[" + last).getBytes(UTF_8);
      byte[] bound = Arrays.copyOf(prefix, prefix.length + 1);
      bound[prefix.length] = AFTER_ALL;
      return bound;
    }

    /** A cursor with a made-up term must not reach what lies before the range. */
    byte[] after(String term) {
      byte[] bound = ("[" + stored(term)).getBytes(UTF_8);
      if (Arrays.compareUnsigned(bound, from()) < 0) {
        throw new IllegalArgumentException(term + " is before the range");
      }
      bound[0] = '(';
      return bound;
    }
  }
}
