package dev.cinnabar.engine.access;

import static dev.cinnabar.engine.dispatch.Client.DEFAULT_USER;
import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An engine's ACL users, and the settings that make them. Text holds one char per byte. Once the
 * engine has started, use it with the lock held.
 */
public final class Users {
  private enum NewChannels {
    ALLCHANNELS,
    RESETCHANNELS
  }

  private final Config config;
  private final CommandTable table;
  private final Setting<String> password;
  private final Setting<String> fileName;
  private final Setting<NewChannels> newChannels;
  private final Map<String, User> byName = new HashMap<>();

  /** The rules of the {@code user} directives, which wait for the settings that they depend on. */
  private final Map<String, List<String>> defined = new HashMap<>();

  private Consumer<Set<String>> listener = names -> {};
  private int restricted;

  Users(Core core) {
    config = core.config();
    table = core.commands();
    password = config.declare("requirepass", Format.text(), "").secret();
    fileName = config.declare("aclfile", Format.text(), "").fixedAtStart();
    newChannels =
        config.declare(
            "acl-pubsub-default", Format.choice(NewChannels.class), NewChannels.RESETCHANNELS);
    put(stockDefault());
    core.onStart(this::start);
  }

  /**
   * Takes the arguments of a {@code user} directive, before the engine starts.
   *
   * @throws IllegalArgumentException with the reason, which holds no password
   */
  public void define(List<String> nameAndRules) {
    if (nameAndRules.isEmpty()) {
      throw new IllegalArgumentException("'user' needs a name, and then the user's rules");
    }
    String name = nameAndRules.get(0);
    List<String> rules = List.copyOf(nameAndRules.subList(1, nameAndRules.size()));
    createDefined(name, rules);
    if (defined.putIfAbsent(name, rules) != null) {
      throw new IllegalArgumentException("The user '" + name + "' is defined twice");
    }
  }

  /**
   * What to {@link #define} to rebuild the users. There are none if an {@code aclfile} holds them,
   * and none for a default user that {@code requirepass} describes.
   */
  public List<List<String>> directives() {
    if (file() != null) {
      return List.of();
    }
    String implied = withRequiredPassword(stockDefault()).describe();
    return describe().stream()
        .filter(line -> !line.equals(implied))
        .map(User::words)
        .map(words -> words.subList(1, words.size()))
        .toList();
  }

  private void start() {
    AclFile file = file();
    if (file != null && !defined.isEmpty()) {
      throw new IllegalArgumentException(
          "Users are defined both by 'user' directives and by 'aclfile'. Keep one of the two");
    }
    List<User> users = new ArrayList<>();
    defined.forEach((name, rules) -> users.add(createDefined(name, rules)));
    defined.clear();
    replaceAll(file == null ? users : file.read(this));
    password.onCommit(this::requirePassword);
  }

  private void requirePassword(String text) {
    change(DEFAULT_USER, text.isEmpty() ? List.of("nopass") : List.of("resetpass", ">" + text));
  }

  private User createDefined(String name, List<String> rules) {
    try {
      return create(name, rules);
    } catch (BadRule fault) {
      throw new IllegalArgumentException(
          "Bad user '" + BadRule.withoutSecrets(name) + "': " + fault.forLog(), fault);
    }
  }

  /** A user that is not yet one of these. */
  User create(String name, List<String> rules) {
    return new User(name, table, allChannels()).with(rules, allChannels());
  }

  private boolean allChannels() {
    return newChannels.get() == NewChannels.ALLCHANNELS;
  }

  private User stockDefault() {
    return create(DEFAULT_USER, List.of("on", "nopass", "~*", "&*", "+@all"));
  }

  /** Whoever set {@code requirepass} did not mean a list of users to open the door again. */
  private User withRequiredPassword(User user) {
    return password.get().isEmpty() || !user.passwords().anyWillDo()
        ? user
        : user.with(List.of(">" + password.get()), allChannels());
  }

  /** Tells one listener the names of the users that have changed or gone. */
  void onChange(Consumer<Set<String>> newListener) {
    listener = newListener;
  }

  /** Creates or changes a user, by all of the rules or by none. */
  void change(String name, List<String> rules) {
    User old = find(name);
    put(old == null ? create(name, rules) : old.with(rules, allChannels()));
    listener.accept(Set.of(name));
  }

  /** Gives how many there were. */
  int remove(Set<String> names) {
    int before = byName.size();
    names.forEach(name -> restricted -= countIfRestricted(byName.remove(name)));
    listener.accept(names);
    return before - byName.size();
  }

  void replaceAll(List<User> users) {
    Set<String> names = Set.copyOf(byName.keySet());
    byName.clear();
    restricted = 0;
    put(stockDefault());
    users.forEach(this::put);
    put(withRequiredPassword(defaultUser()));
    listener.accept(names);
  }

  private void put(User user) {
    restricted += countIfRestricted(user) - countIfRestricted(byName.put(user.name(), user));
  }

  private static int countIfRestricted(@Nullable User user) {
    return user == null || user.isUnrestricted() ? 0 : 1;
  }

  boolean anyIsRestricted() {
    return restricted > 0;
  }

  @Nullable User find(String name) {
    return byName.get(name);
  }

  User defaultUser() {
    return requireNonNull(find(DEFAULT_USER));
  }

  /** In the order of their names. */
  List<User> all() {
    return byName.values().stream().sorted(Comparator.comparing(User::name)).toList();
  }

  List<String> describe() {
    return all().stream().map(User::describe).toList();
  }

  @Nullable AclFile file() {
    Setting<?> directory = config.find("dir");
    return fileName.get().isEmpty()
        ? null
        : new AclFile(directory == null ? "" : directory.text(), fileName.get());
  }
}
