package dev.cinnabar.engine.access;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.Guard;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.pubsub.PubSub;
import dev.cinnabar.engine.pubsub.Scope;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds clients to their users' rules. The dispatcher asks before every command, wherever it comes
 * from, but only while some command could be refused.
 */
final class Enforcement implements Guard {
  private final Core core;
  private final Users users;
  private final Logins logins;
  private final DenialLog log;

  Enforcement(Core core, Users users, Logins logins, DenialLog log) {
    this.core = core;
    this.users = users;
    this.logins = logins;
    this.log = log;
  }

  @Override
  public void check(Call call) {
    if (!call.client().authenticated) {
      if (!call.command().is(Flag.NO_AUTH)) {
        throw new CommandException("NOAUTH Authentication required.");
      }
    } else if (users.anyIsRestricted()) {
      Denial denial = judge(call);
      if (denial != null) {
        log.add(call, denial, call.client().userName);
        throw denial.error(call);
      }
    }
  }

  /** Null if the call is allowed. */
  @Nullable Denial judge(Call call) {
    User user = restrictedUser(call.client());
    return user == null ? null : user.judge(call.command(), call.args());
  }

  boolean mayReadAnyKey(Call call) {
    User user = restrictedUser(call.client());
    return user == null || user.mayReadAnyKey(call.command(), call.args());
  }

  /** Null if the client may do everything. */
  private @Nullable User restrictedUser(Client client) {
    User user = requireNonNull(users.find(client.userName));
    return user.isUnrestricted() || Logins.isTrusted(client) ? null : user;
  }

  /** Brings the clients of some users, and the guard, in line with what those users now are. */
  void usersChanged(Set<String> names) {
    for (Client client : core.clients().all()) {
      if (names.contains(client.userName)) {
        review(client);
      }
    }
    // A client that has just removed its own user may have more of a transaction to run.
    Client caller = core.dispatcher().currentClient();
    if (caller != null && !hasUser(caller)) {
      caller.authenticated = false;
    }
    boolean callerIsOut = caller != null && !caller.authenticated;
    boolean needed = callerIsOut || users.anyIsRestricted() || !logins.isOpen();
    core.dispatcher().setGuard(Guard.Stage.ACCESS, needed ? this : null);
  }

  private boolean hasUser(Client client) {
    return users.find(client.userName) != null;
  }

  private void review(Client client) {
    if (!hasUser(client) || hasLostChannel(client)) {
      core.clients().drop(client);
    } else {
      logins.reconsider(client);
    }
  }

  private boolean hasLostChannel(Client client) {
    User user = client.subscriptions == 0 ? null : restrictedUser(client);
    if (user != null) {
      for (Scope scope : Scope.values()) {
        for (byte[] name : PubSub.subscriptionsOf(client, scope)) {
          if (!user.mayListenTo(name, scope == Scope.PATTERN)) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
