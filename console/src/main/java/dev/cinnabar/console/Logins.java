package dev.cinnabar.console;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.console.Login.Credentials;
import dev.cinnabar.error.CinnabarException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Who a request is from. The store is the judge, and is asked on every request, so that a password
 * that is set or changed holds at once.
 */
final class Logins implements AutoCloseable {
  private static final int MOST_LOGINS = 16;

  private final Supplier<Cinnabar.Builder> store;
  private final boolean required;
  private final Map<Credentials, Login> known = new LinkedHashMap<>(MOST_LOGINS, 1, true);
  private boolean closed;

  Logins(Supplier<Cinnabar.Builder> store, boolean required) {
    this.store = store;
    this.required = required;
  }

  /** Takes an {@code Authorization} header: a user and password, or a token from before. */
  Login admit(@Nullable String authorization, boolean fromThisMachine) {
    if (authorization == null && required) {
      throw unauthorized("Sign in with the store's user and password");
    }
    Login login =
        accepted(authorization == null ? Credentials.NONE : credentials(authorization))
            .orElseThrow(() -> unauthorized("The store needs its user and password"));
    if (!fromThisMachine && !login.fitForOtherMachines) {
      // A store without a password trusts this machine, and would take any caller for it.
      if (accepted(Credentials.NONE).isPresent()) {
        throw new Rejection(
            HTTP_FORBIDDEN, "The console serves other machines only if the store has a password");
      }
      login.fitForOtherMachines = true;
    }
    return login;
  }

  private Credentials credentials(String authorization) {
    String[] parts = authorization.split(" ", 2);
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Bearer")) {
      return holderOf(parts[1]);
    }
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Basic")) {
      String[] pair = decode(parts[1]).split(":", 2);
      if (pair.length == 2) {
        return new Credentials(pair[0].isEmpty() ? Credentials.NONE.user() : pair[0], pair[1]);
      }
    }
    throw unauthorized("The Authorization header must be Basic, with USER:PASSWORD in Base64");
  }

  private static String decode(String base64) {
    try {
      return new String(Base64.getDecoder().decode(base64), UTF_8);
    } catch (IllegalArgumentException malformed) {
      return "";
    }
  }

  private synchronized Credentials holderOf(String token) {
    return known.values().stream()
        .filter(login -> MessageDigest.isEqual(login.token.getBytes(UTF_8), token.getBytes(UTF_8)))
        .findFirst()
        .orElseThrow(() -> unauthorized("The session has ended"))
        .credentials;
  }

  private Optional<Login> accepted(Credentials credentials) {
    try {
      Login login = find(credentials).orElseGet(() -> keep(new Login(store, credentials)));
      login.check();
      return Optional.of(login);
    } catch (CinnabarException failure) {
      String reason = Objects.toString(failure.getMessage());
      if (reason.contains("NOPERM")) {
        throw new Rejection(HTTP_FORBIDDEN, reason);
      }
      if (!reason.contains("WRONGPASS") && !reason.contains("NOAUTH")) {
        throw failure;
      }
      find(credentials).ifPresent(this::end);
      return Optional.empty();
    }
  }

  private synchronized Optional<Login> find(Credentials credentials) {
    return Optional.ofNullable(known.get(credentials));
  }

  /** Two requests may have opened the same login, and then the first one's stays. */
  private Login keep(Login opened) {
    Login kept;
    Login spare = null;
    synchronized (this) {
      kept = closed ? opened : known.computeIfAbsent(opened.credentials, absent -> opened);
      if (closed || !kept.equals(opened)) {
        spare = opened;
      } else if (known.size() > MOST_LOGINS) {
        spare = known.values().iterator().next();
      }
    }
    if (spare != null) {
      end(spare);
    }
    return kept;
  }

  private void end(Login login) {
    synchronized (this) {
      known.remove(login.credentials, login);
    }
    login.close();
  }

  private static Rejection unauthorized(String message) {
    return new Rejection(HTTP_UNAUTHORIZED, message);
  }

  @Override
  public void close() {
    List<Login> all;
    synchronized (this) {
      closed = true;
      all = new ArrayList<>(known.values());
    }
    all.forEach(this::end);
  }
}
