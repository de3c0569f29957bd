package dev.cinnabar.engine.access;

import dev.cinnabar.engine.command.client.ClientKill;
import dev.cinnabar.engine.command.client.Handshake;
import dev.cinnabar.engine.command.sort.SortCommands;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.script.Scripting;

/** Who may connect, and what each user may do. */
public final class AccessControl {
  private AccessControl() {}

  /** Also provides the {@link Users} as a service. */
  public static void install(Core core) {
    Users users = new Users(core);
    DenialLog log = new DenialLog(core);
    Logins logins = new Logins(core, users, log);
    Enforcement enforcement = new Enforcement(core, users, logins, log);
    users.onChange(enforcement::usersChanged);
    core.provide(users);

    core.commands().family("connection", Handshake.TRAITS).add("auth", -2, "", logins::auth);
    new AclCommands(users).install(core, log);
    DebugCommand.install(core);

    core.service(Handshake.class).logInWith(logins::logIn);
    core.service(ClientKill.class).knowUsers(name -> users.find(name) != null);
    core.service(SortCommands.class).allowPatternsFor(enforcement::mayReadAnyKey);
    core.service(Scripting.class).checkPermissionsWith(call -> enforcement.judge(call) == null);
  }
}
