package dev.cinnabar.console;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.console.doctor.Examination;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** What the console holds for one user and password: connections, and the doctor's last report. */
final class Login implements AutoCloseable {
  static final Scope USUAL = new Scope(-1, "cinnabar", false);

  private static final int MOST_STORES = 8;

  record Credentials(String user, String password) {
    static final Credentials NONE = new Credentials("default", "");

    @Override
    public String toString() {
      return user;
    }
  }

  /** A negative database is that of the URI. Recipes are read-only unless it writes. */
  record Scope(int database, String namespace, boolean writes) {}

  final Credentials credentials;

  /** What a page keeps in place of the password. */
  volatile String token = UUID.randomUUID().toString();

  /** Whether the store was seen to demand a password while this login was good. */
  volatile boolean fitForOtherMachines;

  private final Supplier<Cinnabar.Builder> store;
  private final Map<Scope, Cinnabar> open = new LinkedHashMap<>(MOST_STORES, 1, true);
  private final Map<Integer, Examination> examinations = new HashMap<>();
  private final Cinnabar usual;
  private boolean closed;

  /** Throws if the store cannot be opened with these credentials. */
  Login(Supplier<Cinnabar.Builder> store, Credentials credentials) {
    this.store = store;
    this.credentials = credentials;
    usual = open(USUAL);
  }

  private Cinnabar open(Scope scope) {
    Cinnabar.Builder builder =
        store.get().login(credentials.user(), credentials.password()).namespace(scope.namespace());
    if (scope.database() >= 0) {
      builder.database(scope.database());
    }
    return (scope.writes() ? builder : builder.readOnlyRecipes()).open();
  }

  /** Every tab that holds the token must then give the password again. */
  boolean signOut() {
    token = UUID.randomUUID().toString();
    return true;
  }

  void check() {
    usual.checkLogin();
  }

  synchronized Cinnabar store(Scope scope) {
    if (closed || scope.equals(USUAL)) {
      return usual;
    }
    Cinnabar found = open.computeIfAbsent(scope, this::open);
    if (open.size() > MOST_STORES) {
      Map.Entry<Scope, Cinnabar> eldest = open.entrySet().iterator().next();
      eldest.getValue().close();
      open.remove(eldest.getKey());
    }
    return found;
  }

  synchronized Examination examination(int database) {
    // Only a database that exists gets an entry.
    store(new Scope(database, USUAL.namespace(), false));
    return examinations.computeIfAbsent(database, absent -> new Examination());
  }

  @Override
  public synchronized void close() {
    closed = true;
    usual.close();
    open.values().forEach(Cinnabar::close);
    examinations.values().forEach(Examination::close);
  }
}
