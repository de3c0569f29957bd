package dev.cinnabar.engine.command.client;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.ClientPart;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Transaction;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * A client's line in {@code CLIENT LIST}. Libraries expect all of Redis's fields, so those about
 * buffers that Cinnabar lacks are 0, and the file descriptor, which Java hides, is -1.
 */
public final class ClientLine implements ClientPart.Description {
  private static final List<String> FIELDS =
      List.of(
          ("id addr laddr fd name age idle flags db sub psub ssub multi watch qbuf qbuf-free argv-mem"
                  + " multi-mem rbs rbp obl oll omem tot-mem events cmd user redir resp lib-name lib-ver")
              .split(" ", -1));
  private static final String FLAG_ORDER = "OPxbtRBdeT";

  private final Map<String, Object> fields = new LinkedHashMap<>();
  private final Set<Character> flags =
      new TreeSet<>(Comparator.comparingInt((Character letter) -> FLAG_ORDER.indexOf(letter)));

  private ClientLine() {
    FIELDS.forEach(name -> field(name, 0));
  }

  /** The line as it is at a time in Unix milliseconds. */
  public static String of(Client client, long now) {
    ClientLine line = new ClientLine();
    line.identify(client);
    line.describeState(client, now);
    line.describeMemory(client);
    client.parts().forEach(part -> part.describe(line));
    return line.print();
  }

  static long ageInSeconds(Client client, long now) {
    return (now - client.createdAt()) / 1000;
  }

  private void identify(Client client) {
    field("id", client.id());
    field("addr", client.endpoint().remoteAddress());
    field("laddr", client.endpoint().localAddress());
    field("fd", -1);
    field("name", client.name);
    field("user", client.userName);
    field("resp", client.reply().isResp3() ? 3 : 2);
    field("lib-name", client.libraryName);
    field("lib-ver", client.libraryVersion);
  }

  private void describeState(Client client, long now) {
    Command last = client.lastCommand();
    Transaction transaction = client.transaction();
    field("age", ageInSeconds(client, now));
    field("idle", (now - client.lastActiveAt()) / 1000);
    field("db", client.db().index());
    field("multi", transaction == null ? -1 : transaction.commands().size());
    field("cmd", last == null ? "NULL" : last.name());
    field("redir", -1);

    flagIf(transaction != null, 'x');
    flagIf(client.isBlocked(), 'b');
    flagIf(client.noEvict, 'e');
    flagIf(client.noTouch, 'T');
  }

  private void describeMemory(Client client) {
    Transaction transaction = client.transaction();
    long queued = transaction == null ? 0 : transaction.bytes();
    long input = client.endpoint().pendingInput();
    long output = client.endpoint().pendingOutput();
    field("qbuf", input);
    field("multi-mem", queued);
    field("omem", output);
    field("tot-mem", input + queued + output);
    field("events", output > 0 ? "rw" : "r");
  }

  private void flagIf(boolean condition, char letter) {
    if (condition) {
      flag(letter);
    }
  }

  @Override
  public void flag(char letter) {
    flags.add(letter);
  }

  @Override
  public void field(String name, Object value) {
    fields.put(name, value);
  }

  private String print() {
    field("flags", flags.isEmpty() ? "N" : flags.stream().map(String::valueOf).collect(joining()));
    StringJoiner line = new StringJoiner(" ");
    fields.forEach((name, value) -> line.add(name + "=" + value));
    return line.toString();
  }
}
