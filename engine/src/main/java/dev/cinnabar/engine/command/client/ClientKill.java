package dev.cinnabar.engine.command.client;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Clients;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Endpoint;
import dev.cinnabar.engine.error.Errors;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** {@code CLIENT KILL} and its filters. */
public final class ClientKill {
  private Predicate<String> userExists = Client.DEFAULT_USER::equals;

  private ClientKill() {}

  static void install(Core core, CommandTable.Family family) {
    ClientKill kill = new ClientKill();
    family.add("client|kill", -3, "admin", kill::kill);
    core.provide(kill);
  }

  /** Says which names the {@code USER} filter takes. */
  public void knowUsers(Predicate<String> exists) {
    userExists = exists;
  }

  private void kill(Call call) {
    if (call.remaining() > 1) {
      call.reply().integer(killAll(call, readFilters(call)));
    } else if (killAll(call, List.of(readAddress(call, Endpoint::remoteAddress))) > 0) {
      call.reply().ok();
    } else {
      throw Errors.error("No such client");
    }
  }

  private static int killAll(Call call, Collection<Predicate<Client>> filters) {
    Clients clients = call.core().clients();
    List<Client> doomed =
        clients.all().stream()
            .filter(client -> filters.stream().allMatch(filter -> filter.test(client)))
            .toList();
    doomed.forEach(clients::drop);
    return doomed.size();
  }

  /** A filter that is given twice counts as it was given last. */
  private Collection<Predicate<Client>> readFilters(Call call) {
    Map<String, Predicate<Client>> filters = new HashMap<>();
    filters.put("skipme", other -> !other.equals(call.client()));
    while (call.hasNext()) {
      String name = call.nextText().toLowerCase(Locale.ROOT);
      filters.put(name, readFilter(call, name));
    }
    return filters.values();
  }

  private Predicate<Client> readFilter(Call call, String name) {
    return switch (name) {
      case "id" -> readId(call);
      case "addr" -> readAddress(call, Endpoint::remoteAddress);
      case "laddr" -> readAddress(call, Endpoint::localAddress);
      case "type" -> readType(call);
      case "user" -> readUser(call);
      case "maxage" -> readMaxAge(call);
      case "skipme" -> readSkipMe(call);
      default -> throw Errors.syntax();
    };
  }

  private static Predicate<Client> readId(Call call) {
    long id = call.nextLong(1, Long.MAX_VALUE, "client-id should be greater than 0");
    return client -> client.id() == id;
  }

  private static Predicate<Client> readAddress(Call call, Function<Endpoint, String> side) {
    String address = call.nextText();
    return client -> side.apply(client.endpoint()).equals(address);
  }

  static Predicate<Client> readType(Call call) {
    String type = call.nextText();
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "normal" -> client -> client.subscriptions == 0;
      case "pubsub" -> client -> client.subscriptions > 0;
      case "master", "replica", "slave" -> client -> false;
      default -> throw Errors.error("Unknown client type '" + type + "'");
    };
  }

  private Predicate<Client> readUser(Call call) {
    String user = call.nextText();
    if (!userExists.test(user)) {
      throw Errors.error("No such user '" + user + "'");
    }
    return client -> client.userName.equals(user);
  }

  private static Predicate<Client> readMaxAge(Call call) {
    long seconds =
        call.nextLong(Long.MIN_VALUE, Long.MAX_VALUE, "maxage is not an integer or out of range");
    if (seconds <= 0) {
      throw Errors.error("maxage should be greater than 0");
    }
    return client -> ClientLine.ageInSeconds(client, call.now()) >= seconds;
  }

  private static Predicate<Client> readSkipMe(Call call) {
    boolean skip = call.take("YES");
    if (!skip && !call.take("NO")) {
      throw Errors.syntax();
    }
    return client -> !skip || !client.equals(call.client());
  }
}
