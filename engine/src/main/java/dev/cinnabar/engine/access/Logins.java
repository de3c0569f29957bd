package dev.cinnabar.engine.access;

import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.ClientPart;
import dev.cinnabar.engine.dispatch.Clients;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Endpoint;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import java.util.regex.Pattern;

/** Who each client is: protected mode at the door, and then the check of a password. */
final class Logins {
  private static final Pattern LOOPBACK = Pattern.compile("(127(\\.\\d+){3}|\\[::1]):\\d+");
  private static final String DENIED =
      "DENIED Cinnabar is in protected mode: it takes only loopback connections while the default"
          + " user has no password. Set one with 'requirepass' or ACL SETUSER. If everyone who can"
          + " reach this port may read and change all data, set 'protected-mode no' instead.";

  /** Marks a client that met a locked door, and has not given a password since. */
  private static final class Stranger implements ClientPart {}

  /** Marks an in-process session that has chosen to be a user. */
  private static final class Volunteer implements ClientPart {}

  private final Clients clients;
  private final Users users;
  private final DenialLog log;
  private final Setting<Boolean> protectedMode;

  Logins(Core core, Users users, DenialLog log) {
    this.users = users;
    this.log = log;
    clients = core.clients();
    protectedMode = core.config().declare("protected-mode", Format.yesOrNo(), true);
    clients.onConnect(this::greet);
  }

  /** Whether the client is on this machine. */
  static boolean isLocal(Client client) {
    Endpoint endpoint = client.endpoint();
    return endpoint.isInProcess() || LOOPBACK.matcher(endpoint.remoteAddress()).matches();
  }

  /** Whether the client is code in this JVM, to which no user's rules apply. */
  static boolean isTrusted(Client client) {
    return client.endpoint().isInProcess() && client.part(Volunteer.class) == null;
  }

  /** Whether a client is the default user without saying so. */
  boolean isOpen() {
    User user = users.defaultUser();
    return user.isEnabled() && user.passwords().anyWillDo();
  }

  private void greet(Client client) {
    if (!isTrusted(client)) {
      admit(client);
      if (!client.authenticated) {
        client.attach(new Stranger());
      }
    }
  }

  /** After the default user has changed: a stranger is in only for as long as the door is open. */
  void reconsider(Client client) {
    if (client.part(Stranger.class) != null) {
      admit(client);
    }
  }

  private void admit(Client client) {
    client.authenticated = isOpen();
    if (isShutOut(client)) {
      client.authenticated = false;
      client.push(reply -> reply.error(DENIED));
      clients.close(client);
    }
  }

  private boolean isShutOut(Client client) {
    return protectedMode.get() && users.defaultUser().passwords().anyWillDo() && !isLocal(client);
  }

  /** The command {@code AUTH}. */
  void auth(Call call) {
    if (call.remaining() > 2) {
      throw Errors.syntax();
    }
    if (call.remaining() == 1 && users.defaultUser().passwords().anyWillDo()) {
      throw Errors.error(
          "AUTH <password> called without any password configured for the default user. Are you"
              + " sure your configuration is correct?");
    }
    String name = call.remaining() == 2 ? call.nextText() : Client.DEFAULT_USER;
    logIn(call, name, call.nextText());
    call.reply().ok();
  }

  /** Makes the caller that user, or throws and leaves it as it was. */
  void logIn(Call call, String name, String password) {
    // Hashing comes first, so that a missing user takes about as long as a wrong password.
    String hash = Passwords.hash(password);
    User user = users.find(name);
    if (user == null || !user.passwords().accept(hash) || !user.isEnabled()) {
      log.add(call, Denial.OF_PASSWORD, name);
      throw new CommandException("WRONGPASS invalid username-password pair or user is disabled.");
    }
    Client client = call.client();
    client.userName = user.name();
    client.authenticated = true;
    client.detach(Stranger.class);
    if (isTrusted(client)) {
      client.attach(new Volunteer());
    }
  }
}
