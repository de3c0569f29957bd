package dev.cinnabar.kit;

import dev.cinnabar.backend.Backend;
import dev.cinnabar.backend.Feed;
import dev.cinnabar.step.Reply;
import dev.cinnabar.time.Scheduler;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All subscriptions of a Cinnabar, on one connection and one thread, which start with the first. A
 * channel is subscribed to while it has a listener, and again on each new connection.
 */
final class Subscriptions {
  private static final Logger LOG = LoggerFactory.getLogger(Subscriptions.class);
  private static final long RECONNECT_MILLIS = 50;

  record Address(String name, boolean pattern) {
    String command(String verb) {
      return pattern ? "P" + verb : verb;
    }
  }

  private static final class Channel {
    final Set<Subscription> subscriptions = ConcurrentHashMap.newKeySet();
    volatile long spell = Subscription.NOT_LIVE;

    void announce() {
      subscriptions.forEach(subscription -> subscription.follow(() -> spell));
    }
  }

  private final Backend backend;
  private final Duration timeout;
  private final Thread reader;
  private final Map<Address, Channel> channels = new ConcurrentHashMap<>();

  /** A channel that was left and joined again is live only with its last confirmation. */
  private final Map<Address, Integer> unconfirmed = new HashMap<>();

  private @Nullable Feed feed;
  private long connections;
  private volatile boolean closed;

  Subscriptions(Backend backend, Duration timeout, Scheduler scheduler) {
    this.backend = backend;
    this.timeout = timeout;
    reader = scheduler.newThread(this::read);
  }

  Subscription add(Address address, Listener listener) {
    Subscription subscription = new Subscription(listener, it -> leave(address, it), timeout);
    Channel channel = join(address, subscription);
    subscription.follow(() -> channel.spell);
    return subscription;
  }

  private synchronized Channel join(Address address, Subscription subscription) {
    if (closed) {
      throw Backend.closed();
    }
    if (reader.getState() == Thread.State.NEW) {
      reader.start();
    }
    Channel channel = channels.computeIfAbsent(address, absent -> new Channel());
    channel.subscriptions.add(subscription);
    if (channel.subscriptions.size() == 1) {
      subscribe(address);
    }
    return channel;
  }

  private synchronized void leave(Address address, Subscription subscription) {
    Channel channel = channels.get(address);
    if (channel != null
        && channel.subscriptions.remove(subscription)
        && channel.subscriptions.isEmpty()) {
      channels.remove(address);
      if (feed != null) {
        feed.send(address.command("UNSUBSCRIBE"), address.name());
      }
    }
  }

  private void subscribe(Address address) {
    if (feed != null) {
      unconfirmed.merge(address, 1, Integer::sum);
      feed.send(address.command("SUBSCRIBE"), address.name());
    }
  }

  private void read() {
    while (!closed) {
      try {
        readOneConnection();
        Thread.sleep(RECONNECT_MILLIS);
      } catch (InterruptedException e) {
        LOG.debug("The reader of subscriptions was interrupted", e);
      }
    }
  }

  private void readOneConnection() throws InterruptedException {
    try (Feed opened = backend.openFeed()) {
      switchTo(opened);
      for (var next = opened.next(); next.isPresent() && !closed; next = opened.next()) {
        dispatch(next.get());
      }
    } catch (RuntimeException e) {
      LOG.debug("The connection for subscriptions failed", e);
    } finally {
      switchTo(null);
      channels.values().forEach(Channel::announce);
    }
  }

  private synchronized void switchTo(@Nullable Feed next) {
    feed = next;
    connections++;
    unconfirmed.clear();
    channels.values().forEach(channel -> channel.spell = Subscription.NOT_LIVE);
    channels.keySet().forEach(this::subscribe);
    if (closed && next != null) {
      next.close();
    }
  }

  private void dispatch(Reply push) {
    String kind = push.get(0).asString();
    Address address = new Address(push.get(1).asString(), kind.startsWith("p"));
    if (kind.equals("subscribe") || kind.equals("psubscribe")) {
      confirm(address).ifPresent(Channel::announce);
    } else if (kind.endsWith("message")) {
      Channel channel = channels.get(address);
      if (channel != null) {
        String name = address.pattern() ? push.get(2).asString() : address.name();
        byte[] message = push.get(push.size() - 1).asBytes();
        channel.subscriptions.forEach(subscription -> subscription.deliver(name, message));
      }
    }
  }

  private synchronized Optional<Channel> confirm(Address address) {
    Integer left = unconfirmed.computeIfPresent(address, (same, n) -> n == 1 ? null : n - 1);
    Channel channel = left == null ? channels.get(address) : null;
    if (channel != null) {
      channel.spell = connections;
    }
    return Optional.ofNullable(channel);
  }

  synchronized void stop() {
    closed = true;
    if (feed != null) {
      feed.close();
    }
  }
}
