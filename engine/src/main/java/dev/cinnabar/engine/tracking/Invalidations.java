package dev.cinnabar.engine.tracking;

import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Clients;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.text.ByteString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * What trackers are to be told when the running command has ended. If a long script changes more
 * keys than there is room to list, everyone is told to forget everything, which is always safe.
 */
final class Invalidations {
  private static final String CHANNEL = "__redis__:invalidate";

  private final Clients clients;
  private final Allowance allowance;
  private Map<Tracker, Set<ByteString>> staleKeys = new LinkedHashMap<>();
  private boolean everything;

  Invalidations(Core core) {
    clients = core.clients();
    allowance = new Allowance(core.budget());
  }

  void add(Tracker tracker, ByteString key) {
    if (allowance.isExceeded()) {
      everything = true;
    } else if (staleKeys.computeIfAbsent(tracker, unused -> new LinkedHashSet<>()).add(key)) {
      allowance.add(Allowance.entrySize(key));
    }
  }

  void addEverything() {
    everything = true;
  }

  void send(Map<Long, Tracker> trackers) {
    if (staleKeys.isEmpty() && !everything) {
      return;
    }
    staleKeys.forEach(
        (tracker, keys) -> {
          if (tracker.equals(trackers.get(tracker.client.id()))) {
            sendKeys(tracker, keys);
          }
        });
    if (everything) {
      trackers.values().forEach(tracker -> deliver(tracker, Reply::nil));
    }
    clear();
  }

  void clear() {
    staleKeys = new LinkedHashMap<>();
    everything = false;
    allowance.releaseAll();
  }

  /** One message for each key that was read, or for each prefix with its keys in order. */
  private void sendKeys(Tracker tracker, Set<ByteString> keys) {
    if (tracker.mode != Tracker.Mode.BCAST) {
      keys.forEach(key -> deliver(tracker, reply -> reply.bulks(List.of(key.bytes()))));
      return;
    }
    Map<ByteString, List<byte[]>> byPrefix = new TreeMap<>();
    for (ByteString key : new TreeSet<>(keys)) {
      ByteString prefix = Objects.requireNonNullElse(tracker.prefixes.floor(key), key);
      byPrefix.computeIfAbsent(prefix, unused -> new ArrayList<>()).add(key.bytes());
    }
    byPrefix.values().forEach(group -> deliver(tracker, reply -> reply.bulks(group)));
  }

  /** RESP2 can carry the message only to a subscriber, so other such clients hear nothing. */
  private void deliver(Tracker tracker, Consumer<Reply> keys) {
    boolean redirected = tracker.redirect != Tracker.NO_REDIRECT;
    Client target = redirected ? clients.find(tracker.redirect) : tracker.client;
    if (target == null) {
      reportBrokenRedirect(tracker);
    } else if (target.reply().isResp3()) {
      push(target, keys, "invalidate");
    } else if (redirected && target.subscriptions > 0) {
      push(target, keys, "message", CHANNEL);
    }
  }

  private static void reportBrokenRedirect(Tracker tracker) {
    long redirect = tracker.redirect;
    tracker.redirectBroken = true;
    if (tracker.client.reply().isResp3()) {
      push(tracker.client, reply -> reply.integer(redirect), "tracking-redir-broken");
    }
  }

  private static void push(Client target, Consumer<Reply> content, String... heading) {
    target.push(
        reply -> {
          reply.push(heading.length + 1);
          for (String word : heading) {
            reply.bulk(word);
          }
          content.accept(reply);
        });
  }
}
