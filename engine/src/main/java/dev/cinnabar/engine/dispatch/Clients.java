package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.keyspace.Journal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An engine's clients: their coming and going, and the sending of what was written for them. */
public final class Clients {
  private final Core core;
  private final Map<Long, Client> byId = new LinkedHashMap<>();
  private final List<Consumer<Client>> greeters = new ArrayList<>();
  private final List<Client> toFlush = new ArrayList<>();
  private long lastId;

  Clients(Core core) {
    this.core = core;
  }

  /** Has each client prepared when it connects, and again when it sends {@code RESET}. */
  public void onConnect(Consumer<Client> greeter) {
    greeters.add(greeter);
  }

  public Client connect(Endpoint endpoint) {
    Client client = new Client(core, ++lastId, endpoint);
    byId.put(client.id(), client);
    greet(client);
    if (core.isClosed()) {
      drop(client);
    }
    return client;
  }

  /** A client for the engine's own commands, such as the log's. No list shows it. */
  public Client unlisted(Endpoint endpoint) {
    return new Client(core, 0, endpoint);
  }

  private void greet(Client client) {
    greeters.forEach(greeter -> greeter.accept(client));
  }

  /** Makes a client as it was when it connected. */
  public void reset(Client client) {
    client.releaseParts();
    client.select(core.keyspace().databases().get(0));
    client.reply().setResp3(false);
    client.name = "";
    client.userName = Client.DEFAULT_USER;
    client.authenticated = true;
    client.replyMode = Client.ReplyMode.ON;
    client.noTouch = false;
    client.noEvict = false;
    greet(client);
  }

  /** In the order of connecting. Closing a client does not disturb a walk over them. */
  public Collection<Client> all() {
    return byId.values().stream().filter(client -> !client.closing).toList();
  }

  public int count() {
    return byId.size();
  }

  public @Nullable Client find(long id) {
    Client client = byId.get(id);
    return client == null || client.closing ? null : client;
  }

  /** Hangs up once the client has been sent all its replies, the running command's included. */
  public void close(Client client) {
    end(client, true);
  }

  /** Hangs up without sending what is pending, unless it is the client's own command that asks. */
  public void drop(Client client) {
    end(client, client.executing);
  }

  /** Hangs up as a broken network would: not even the running command's reply is sent. */
  public void cut(Client client) {
    end(client, false);
  }

  private void end(Client client, boolean politely) {
    if (!client.closing) {
      client.closing = true;
      client.closePolitely = politely;
      core.blocking().release(client);
      flushLater(client);
    }
  }

  /** Has the client's replies sent when the lock is given up. */
  public void flushLater(Client client) {
    if (!client.awaitsFlush) {
      client.awaitsFlush = true;
      toFlush.add(client);
    }
  }

  /** Sends now what would be sent when the lock is given up. */
  public void flush() {
    Journal journal = core.keyspace().journal();
    CompletableFuture<?> durable = journal == null ? null : journal.commit();
    // Flushing one client can close it, and so add to the list.
    for (int i = 0; i < toFlush.size(); i++) {
      Client client = toFlush.get(i);
      client.awaitsFlush = false;
      if (!client.executing) {
        flush(client, durable);
      }
    }
    toFlush.clear();
  }

  private void flush(Client client, @Nullable CompletableFuture<?> durable) {
    if (!client.closing || client.closePolitely) {
      client.endpoint().flush(durable);
    }
    if (client.closing && byId.remove(client.id()) != null) {
      client.releaseParts();
      client.endpoint().close(client.closePolitely);
    }
  }
}
