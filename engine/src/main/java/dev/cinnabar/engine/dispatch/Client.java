package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.reply.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The engine's view of one connection or session. Use it with the engine's lock held. */
public final class Client {
  /** As set by {@code CLIENT REPLY}. */
  public enum ReplyMode {
    ON,
    OFF,
    /** No reply to this command or the next. */
    SKIP_NEXT,
    /** No reply to this command. */
    SKIP
  }

  public static final String DEFAULT_USER = "default";

  public String name = "";
  public String libraryName = "";
  public String libraryVersion = "";
  public String userName = DEFAULT_USER;
  public boolean authenticated = true;
  public ReplyMode replyMode = ReplyMode.ON;
  public boolean noTouch;
  public boolean noEvict;

  /** Whether its scripts fail on touching a key that is not in {@code KEYS}. */
  public boolean declaredKeysOnly;

  /** How many channels, patterns and shard channels it has subscribed to. */
  public int subscriptions;

  final Core core;
  private final long id;
  private final Endpoint endpoint;
  private final Reply reply;
  private final long createdAt;
  private final List<ClientPart> parts = new ArrayList<>(0);
  private final List<Consumer<Reply>> heldPushes = new ArrayList<>(0);
  private Database db;
  long lastActiveAt;
  @Nullable Command lastCommand;
  @Nullable Transaction transaction;
  @Nullable Wait wait;

  /** Its command has blocked or been postponed. */
  boolean unanswered;

  boolean executing;
  boolean closing;
  boolean closePolitely;
  boolean awaitsFlush;

  Client(Core core, long id, Endpoint endpoint) {
    this.core = core;
    this.id = id;
    this.endpoint = endpoint;
    reply = endpoint.reply();
    db = core.keyspace().databases().get(0);
    createdAt = core.keyspace().now();
    lastActiveAt = createdAt;
  }

  public long id() {
    return id;
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  public Reply reply() {
    return reply;
  }

  public Database db() {
    return db;
  }

  public void select(Database db) {
    this.db = db;
  }

  public long createdAt() {
    return createdAt;
  }

  public long lastActiveAt() {
    return lastActiveAt;
  }

  public @Nullable Command lastCommand() {
    return lastCommand;
  }

  /** The transaction that {@code MULTI} has begun. */
  public @Nullable Transaction transaction() {
    return transaction;
  }

  /** Whether its last command is still to be answered. */
  public boolean isBlocked() {
    return unanswered;
  }

  public boolean isClosing() {
    return closing;
  }

  /** Whether its next command may run now. */
  public boolean isReady() {
    return !unanswered && !closing && !executing;
  }

  public List<ClientPart> parts() {
    return parts;
  }

  public <P extends ClientPart> @Nullable P part(Class<P> type) {
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i).getClass() == type) {
        return type.cast(parts.get(i));
      }
    }
    return null;
  }

  public <P extends ClientPart> P attach(P part) {
    parts.add(part);
    return part;
  }

  /** Removes and releases the part of this type, if there is one. */
  public void detach(Class<? extends ClientPart> type) {
    ClientPart part = part(type);
    if (part != null) {
      parts.remove(part);
      part.release();
    }
  }

  void releaseParts() {
    while (!parts.isEmpty()) {
      parts.remove(parts.size() - 1).release();
    }
    Transaction.discard(this);
  }

  /**
   * Sends a message that answers no command. If this client's own command is running, the message
   * follows its reply. A client whose messages no longer fit the heap's budget is dropped.
   */
  public void push(Consumer<Reply> message) {
    if (executing) {
      heldPushes.add(message);
    } else if (!closing) {
      try {
        message.accept(reply);
        core.clients().flushLater(this);
      } catch (CommandException tooMuch) {
        core.clients().drop(this);
      }
    }
  }

  void sendHeldPushes() {
    if (!heldPushes.isEmpty()) {
      List<Consumer<Reply>> messages = List.copyOf(heldPushes);
      heldPushes.clear();
      messages.forEach(this::push);
    }
  }
}
