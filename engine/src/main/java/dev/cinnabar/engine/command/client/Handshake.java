package dev.cinnabar.engine.command.client;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Version;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;

/** {@code HELLO}: the choice of protocol. */
public final class Handshake {
  private Handshake() {}

  public static void install(Core core) {
    core.commands()
        .family("connection", "@connection noscript loading stale fast no_auth allow_busy")
        .add("hello", -1, "", Handshake::hello);
  }

  private static void hello(Call call) {
    Reply reply = call.reply();
    long protocol = reply.isResp3() ? 3 : 2;
    if (call.hasNext()) {
      protocol =
          call.nextLong(
              Long.MIN_VALUE, Long.MAX_VALUE, "Protocol version is not an integer or out of range");
    }
    if (protocol != 2 && protocol != 3) {
      throw new CommandException("NOPROTO unsupported protocol version");
    }
    String name = call.client().name;
    while (call.hasNext()) {
      if (call.take("SETNAME", 1)) {
        name = checkedName(call.nextText());
      } else {
        throw Errors.error("Syntax error in HELLO option '" + call.nextText() + "'");
      }
    }
    call.client().name = name;
    reply.setResp3(protocol == 3);
    reply.map(7);
    reply.bulk("server");
    reply.bulk("redis");
    reply.bulk("version");
    reply.bulk(Version.REDIS);
    reply.bulk("proto");
    reply.integer(protocol);
    reply.bulk("id");
    reply.integer(call.client().id());
    reply.bulk("mode");
    reply.bulk("standalone");
    reply.bulk("role");
    reply.bulk("master");
    reply.bulk("modules");
    reply.array(0);
  }

  /** A client's name, which must stay one word in {@code CLIENT LIST}. */
  public static String checkedName(String name) {
    if (!isOneWord(name)) {
      throw Errors.error("Client names cannot contain spaces, newlines or special characters.");
    }
    return name;
  }

  public static boolean isOneWord(String text) {
    return text.chars().allMatch(character -> character >= '!' && character <= '~');
  }
}
