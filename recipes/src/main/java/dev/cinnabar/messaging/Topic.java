package dev.cinnabar.messaging;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Subscription;
import io.micrometer.core.instrument.Counter;

/**
 * Live messages on named channels, for whoever is listening at the time.
 *
 * <pre>{@code
 * var news = Topic.of(cinnabar, "news", Notice.class);
 * TopicSubscription sport = news.subscribeToPattern("sport.*", (channel, notice) -> show(notice));
 * news.publish("sport.tennis", notice);
 * }</pre>
 *
 * <p>A message arrives at most once, and one publisher's on one channel arrive in order. Nothing is
 * stored: a listener that may have missed some is {@link TopicListener#onGap told}. For messages
 * that must arrive, use an {@link EventLog}.
 */
public final class Topic<T> {
  private final Kit kit;
  private final Parcels<T> parcels;
  private final Counter published;

  private Topic(Kit kit, TypeOf<T> type) {
    this.kit = kit;
    parcels = new Parcels<>(kit.format(type));
    published = kit.meters().counter("published");
  }

  public static <T> Topic<T> of(Cinnabar cinnabar, String name, Class<T> type) {
    return of(cinnabar, name, TypeOf.of(type));
  }

  public static <T> Topic<T> of(Cinnabar cinnabar, String name, TypeOf<T> type) {
    return new Topic<>(cinnabar.kit("topic", name), type);
  }

  /** Publishes a message of at most 1 MiB. Any string is a valid channel. */
  public void publish(String channel, T message) {
    kit.publish(kit.channel(channel), parcels.encode(message));
    published.increment();
  }

  /**
   * Listens to one channel. What is published after this has returned arrives.
   *
   * @throws NotAppliedException if the store does not confirm it within the timeout
   */
  public TopicSubscription subscribe(String channel, TopicListener<T> listener) {
    Inbox<T> inbox = new Inbox<>(kit, parcels.format(), name -> true, listener);
    return whenLive(kit.subscribe(kit.channel(channel), inbox), inbox);
  }

  /**
   * Like {@link #subscribe}, for all channels that match a pattern. A {@code *} stands for any
   * text, and every other character for itself.
   */
  public TopicSubscription subscribeToPattern(String pattern, TopicListener<T> listener) {
    ChannelPattern channels = ChannelPattern.of(pattern);
    Inbox<T> inbox = new Inbox<>(kit, parcels.format(), channels::matches, listener);
    return whenLive(kit.subscribeToPattern(kit.channel("") + channels.glob(), inbox), inbox);
  }

  private TopicSubscription whenLive(Subscription subscription, Inbox<T> inbox) {
    TopicSubscription handle = new TopicSubscription(subscription, inbox);
    try {
      if (!subscription.awaitLive()) {
        throw new NotAppliedException(
            "Cannot subscribe to '%s' within %s".formatted(kit.name(), kit.timeout()), null);
      }
      return handle;
    } catch (RuntimeException e) {
      handle.close();
      throw e;
    }
  }
}
