package dev.cinnabar.engine.command.client;

import dev.cinnabar.engine.dispatch.Arguments;
import dev.cinnabar.engine.dispatch.Blocking;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Client.ReplyMode;
import dev.cinnabar.engine.dispatch.Clients;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.tracking.TrackingCommands;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** {@code CLIENT}: a connection's own name and modes, and a look at the others. */
public final class ClientCommands {
  private ClientCommands() {}

  public static void install(Core core) {
    CommandTable.Family family =
        core.commands().family("connection", "@connection noscript loading stale");
    family.add("client|id", 2, "", call -> call.reply().integer(call.client().id()));
    family.add("client|getname", 2, "", ClientCommands::getName);
    family.add("client|setname", 3, "", ClientCommands::setName);
    family.add("client|setinfo", 4, "", ClientCommands::setInfo);
    family.add("client|reply", 3, "", ClientCommands::reply);
    family.add("client|no-touch", 3, "", call -> onOrOff(call, on -> call.client().noTouch = on));
    family.add(
        "client|no-evict", 3, "admin", call -> onOrOff(call, on -> call.client().noEvict = on));
    family.add("client|info", 2, "", call -> replyLines(call, List.of(call.client())));
    family.add("client|list", -2, "admin", call -> replyLines(call, readListed(call)));
    family.add("client|unblock", -3, "admin", ClientCommands::unblock);
    ClientKill.install(core, family);
    Pause.install(core, family);
    TrackingCommands.install(core, family);
    core.clients().onConnect(client -> Labels.recount(client, core.budget()));
  }

  private static void getName(Call call) {
    String name = call.client().name;
    call.reply().bulkOrNil(name.isEmpty() ? null : Bytes.of(name));
  }

  private static void setName(Call call) {
    call.client().name =
        Labels.replacing(call, call.client().name, Handshake.checkedName(call.nextText()));
    call.reply().ok();
  }

  private static void setInfo(Call call) {
    if (call.take("LIB-NAME")) {
      call.client().libraryName =
          Labels.replacing(call, call.client().libraryName, readAttribute(call));
    } else if (call.take("LIB-VER")) {
      call.client().libraryVersion =
          Labels.replacing(call, call.client().libraryVersion, readAttribute(call));
    } else {
      throw Errors.error("Unrecognized option '" + call.nextText() + "'");
    }
    call.reply().ok();
  }

  private static String readAttribute(Call call) {
    String value = call.nextText();
    if (!Handshake.isOneWord(value)) {
      throw Errors.error(
          Bytes.text(call.arg(2)) + " cannot contain spaces, newlines or special characters.");
    }
    return value;
  }

  /** The dispatcher withholds the {@code OK} unless replies are now on. */
  private static void reply(Call call) {
    Client client = call.client();
    if (call.take("SKIP")) {
      client.replyMode = client.replyMode == ReplyMode.OFF ? ReplyMode.OFF : ReplyMode.SKIP_NEXT;
      call.reply().ok();
    } else {
      onOrOff(call, on -> client.replyMode = on ? ReplyMode.ON : ReplyMode.OFF);
    }
  }

  private static void onOrOff(Call call, Consumer<Boolean> mode) {
    boolean on = call.take("ON");
    if (!on && !call.take("OFF")) {
      throw Errors.syntax();
    }
    mode.accept(on);
    call.reply().ok();
  }

  private static Collection<Client> readListed(Call call) {
    Clients clients = call.core().clients();
    if (call.remaining() == 2 && call.take("TYPE")) {
      return clients.all().stream().filter(ClientKill.readType(call)).toList();
    }
    if (!call.take("ID", 1)) {
      call.expectEnd();
      return clients.all();
    }
    List<Client> listed = new ArrayList<>();
    while (call.hasNext()) {
      Client client =
          clients.find(call.nextLong(Long.MIN_VALUE, Long.MAX_VALUE, "Invalid client ID"));
      if (client != null) {
        listed.add(client);
      }
    }
    return listed;
  }

  private static void replyLines(Call call, Collection<Client> clients) {
    StringBuilder lines = new StringBuilder();
    for (Client client : clients) {
      lines.append(ClientLine.of(client, call.now())).append('\n');
      call.reserve(lines.length());
    }
    call.reply().verbatim("txt", Bytes.of(lines.toString()));
  }

  private static void unblock(Call call) {
    if (call.remaining() > 2) {
      throw call.subcommandSyntax();
    }
    byte[] id = call.next();
    boolean withError = call.take("ERROR");
    if (call.hasNext() && !call.take("TIMEOUT")) {
      throw Errors.error("CLIENT UNBLOCK reason should be TIMEOUT or ERROR");
    }
    Client client = call.core().clients().find(Arguments.toLong(id));
    Blocking blocking = call.core().blocking();
    CommandException error = new CommandException("UNBLOCKED client unblocked via CLIENT UNBLOCK");
    call.reply()
        .flag(
            client != null
                && (withError ? blocking.fail(client, error) : blocking.timeOut(client)));
  }
}
