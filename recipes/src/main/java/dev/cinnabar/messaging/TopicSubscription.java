package dev.cinnabar.messaging;

import dev.cinnabar.kit.Subscription;

/** A listener's hold on a {@link Topic}. It subscribes again by itself after a cut. */
public final class TopicSubscription implements AutoCloseable {
  private final Subscription subscription;
  private final Inbox<?> inbox;

  TopicSubscription(Subscription subscription, Inbox<?> inbox) {
    this.subscription = subscription;
    this.inbox = inbox;
  }

  /** Whether a message published now would arrive, as far as is known. */
  public boolean isLive() {
    return subscription.isLive();
  }

  /** Does not wait. A call of the listener that has begun may still finish. */
  @Override
  public void close() {
    subscription.close();
    inbox.close();
  }
}
