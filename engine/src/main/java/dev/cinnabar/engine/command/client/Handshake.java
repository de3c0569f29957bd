package dev.cinnabar.engine.command.client;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Version;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code HELLO}: the choice of protocol, with a login. It is a {@link Core#service}. */
public final class Handshake {
  /** The traits of a command with which a client says who it is. */
  public static final String TRAITS = "@connection noscript loading stale fast no_auth allow_busy";

  /** Makes a call's client that user, or throws the error for it. */
  @FunctionalInterface
  public interface Login {
    void logIn(Call call, String user, String password);
  }

  private @Nullable Login login;
  private String mode = "standalone";

  private Handshake() {}

  public static void install(Core core) {
    Handshake handshake = new Handshake();
    core.commands().family("connection", TRAITS).add("hello", -1, "", handshake::hello);
    core.provide(handshake);
  }

  /** Says who checks the {@code AUTH} option. */
  public void logInWith(Login login) {
    this.login = login;
  }

  public void announceMode(String mode) {
    this.mode = mode;
  }

  private void hello(Call call) {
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
    applyOptions(call);
    reply.setResp3(protocol == 3);
    introduce(call, protocol);
  }

  /** Changes nothing unless all of them are well formed and the client ends up logged in. */
  private void applyOptions(Call call) {
    String name = call.client().name;
    List<String> credentials = List.of();
    while (call.hasNext()) {
      if (call.take("AUTH", 2)) {
        credentials = List.of(call.nextText(), call.nextText());
      } else if (call.take("SETNAME", 1)) {
        name = checkedName(call.nextText());
      } else {
        throw Errors.error("Syntax error in HELLO option '" + call.nextText() + "'");
      }
    }
    if (!credentials.isEmpty()) {
      requireNonNull(login).logIn(call, credentials.get(0), credentials.get(1));
    }
    if (!call.client().authenticated) {
      throw new CommandException(
          "NOAUTH HELLO must be called with the client already authenticated, otherwise the HELLO"
              + " <proto> AUTH <user> <pass> option can be used to authenticate the client and"
              + " select the RESP protocol version at the same time");
    }
    call.client().name = Labels.replacing(call, call.client().name, name);
  }

  private void introduce(Call call, long protocol) {
    Reply reply = call.reply();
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
    reply.bulk(mode);
    reply.bulk("role");
    reply.bulk("master");
    reply.bulk("modules");
    reply.array(0);
  }

  /** A client's name, which must stay one word in {@code CLIENT LIST}. */
  static String checkedName(String name) {
    if (!isOneWord(name)) {
      throw Errors.error("Client names cannot contain spaces, newlines or special characters.");
    }
    return name;
  }

  static boolean isOneWord(String text) {
    return text.chars().allMatch(character -> character >= '!' && character <= '~');
  }
}
