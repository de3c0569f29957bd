package dev.cinnabar.engine.command.client;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.text.Bytes;

/** The commands that every connection needs. */
public final class ConnectionCommands {
  private static final String ALWAYS =
      "noscript loading stale fast no_auth allow_busy not_queued while_subscribed";

  private ConnectionCommands() {}

  public static void install(Core core) {
    CommandTable.Family family = core.commands().family("connection", "@connection");
    family.add("ping", -1, "fast while_subscribed", ConnectionCommands::ping);
    family.add("echo", 2, "loading stale fast", call -> call.reply().bulk(call.next()));
    family.add("select", 2, "loading stale fast", ConnectionCommands::select);
    family.add("quit", -1, ALWAYS, ConnectionCommands::quit);
    family.add("reset", 1, ALWAYS, ConnectionCommands::reset);
  }

  private static void ping(Call call) {
    if (call.count() > 2) {
      throw call.wrongArity();
    }
    Reply reply = call.reply();
    if (call.client().subscriptions > 0 && !call.client().reply().isResp3()) {
      reply.array(2);
      reply.bulk("pong");
      reply.bulk(call.hasNext() ? call.next() : Bytes.EMPTY);
    } else if (call.hasNext()) {
      reply.bulk(call.next());
    } else {
      reply.status("PONG");
    }
  }

  private static void select(Call call) {
    call.client().select(call.nextDatabase());
    call.reply().ok();
  }

  private static void quit(Call call) {
    call.reply().ok();
    call.core().clients().close(call.client());
  }

  private static void reset(Call call) {
    call.core().clients().reset(call.client());
    call.reply().status("RESET");
  }
}
