package dev.cinnabar.engine.dispatch;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One row of the {@link CommandTable}. A subcommand is named like {@code client|list}. */
public final class Command {
  private final int id;
  private final String name;
  private final String group;
  private final int arity;
  private final Set<String> categories = new LinkedHashSet<>();
  private final List<KeySpec> keySpecs;
  private final CommandStatistics statistics = new CommandStatistics();
  private int flags;
  private KeySpec.@Nullable Finder keyFinder;
  private @Nullable Command parent;
  Handler handler;
  @Nullable NameIndex subcommands;

  /** The position of the first key, or 0. */
  private final int firstKey;

  /** The distance between keys that go on to the end of the arguments, or 0. */
  private final int keyStep;

  private int member;

  Command(
      int id,
      String name,
      String group,
      int arity,
      String traits,
      Handler handler,
      List<KeySpec> keySpecs) {
    this.id = id;
    this.name = name;
    this.group = group;
    this.arity = arity;
    this.handler = handler;
    this.keySpecs = keySpecs;
    KeySpec first =
        keySpecs.isEmpty() || keySpecs.get(0).keyword() != null ? null : keySpecs.get(0);
    firstKey = first == null ? 0 : first.index() + (first.counted() ? 1 : 0);
    keyStep = first != null && first.last() < 0 ? first.step() : 0;
    for (String trait : traits.split(" ", -1)) {
      if (trait.startsWith("@")) {
        categories.add(trait.substring(1));
      } else if (!trait.isEmpty()) {
        flags |= 1 << Flag.valueOf(trait.toUpperCase(Locale.ROOT)).ordinal();
      }
    }
    for (KeySpec spec : keySpecs) {
      flags |= spec.isFixed() ? 0 : 1 << Flag.MOVABLEKEYS.ordinal();
    }
    flags |= is(Flag.FAST) ? 1 << Flag.BRIEF.ordinal() : 0;
    addImpliedCategories();
  }

  private void addImpliedCategories() {
    addCategoryIf(is(Flag.WRITE), "write");
    addCategoryIf(is(Flag.READONLY) && !categories.contains("scripting"), "read");
    addCategoryIf(is(Flag.ADMIN), "admin");
    addCategoryIf(is(Flag.ADMIN), "dangerous");
    addCategoryIf(is(Flag.PUBSUB), "pubsub");
    addCategoryIf(is(Flag.BLOCKING), "blocking");
    categories.add(is(Flag.FAST) ? "fast" : "slow");
  }

  private void addCategoryIf(boolean condition, String category) {
    if (condition) {
      categories.add(category);
    }
  }

  /** Has a function find the keys, for a command whose specifications cannot say it all. */
  public void findKeysWith(KeySpec.Finder finder) {
    keyFinder = finder;
  }

  /** Replaces the handler with one made from it. Call it before any client connects. */
  public void wrapHandler(UnaryOperator<Handler> wrapper) {
    handler = wrapper.apply(handler);
  }

  /** Says which argument is looked up in the key's collection. -1 is the last. */
  public void memberAt(int position) {
    member = position;
  }

  /** How many keys {@link #keyIn} gives: a quick guess, for {@link Lookahead}. */
  int keysIn(byte[][] args) {
    if (firstKey == 0 || firstKey >= args.length) {
      return 0;
    }
    return keyStep == 0 ? 1 : (args.length - firstKey - 1) / keyStep + 1;
  }

  byte[] keyIn(byte[][] args, int index) {
    return args[firstKey + index * keyStep];
  }

  byte @Nullable [] memberIn(byte[][] args) {
    int position = member < 0 ? args.length + member : member;
    return position > 0 && position < args.length ? args[position] : null;
  }

  /** A small number that no other command of this engine has. */
  public int id() {
    return id;
  }

  public String name() {
    return name;
  }

  /** The group that Redis's manual lists it in. */
  public String group() {
    return group;
  }

  /** The number of arguments, its name included. If negative, at least that many. */
  public int arity() {
    return arity;
  }

  public boolean accepts(int argumentCount) {
    return arity >= 0 ? argumentCount == arity : argumentCount >= -arity;
  }

  public boolean is(Flag flag) {
    return (flags & 1 << flag.ordinal()) != 0;
  }

  /** The ACL categories, without their {@code @}. */
  public Set<String> categories() {
    return categories;
  }

  public List<KeySpec> keySpecs() {
    return keySpecs;
  }

  /** The keys among these arguments, or null if they are not where they should be. */
  public @Nullable List<KeySpec.Use> findKeys(byte[][] args) {
    if (keyFinder != null) {
      return keyFinder.find(args);
    }
    List<KeySpec.Use> uses = new ArrayList<>();
    for (KeySpec spec : keySpecs) {
      if (!spec.find(args, uses)) {
        return null;
      }
    }
    return uses;
  }

  public List<Command> subcommands() {
    return subcommands == null ? List.of() : subcommands.all();
  }

  public @Nullable Command parent() {
    return parent;
  }

  void adopt(Command subcommand) {
    if (subcommands == null) {
      subcommands = new NameIndex();
    }
    subcommand.parent = this;
    subcommands.add(subcommand.name.substring(name.length() + 1), subcommand);
  }

  public CommandStatistics statistics() {
    return statistics;
  }
}
