package dev.cinnabar.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Listener;
import dev.cinnabar.step.Escapes;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Tells the near caches of one name in this Cinnabar what was written: at once if it was written
 * here, and otherwise when the message comes.
 */
final class Changes implements Listener {
  /** No escaped id is this. */
  static final String EVERYTHING = "*";

  private final Kit kit;
  private final AtomicBoolean subscribed = new AtomicBoolean();

  /** Weak, as a cache is never closed. */
  private final Set<NearCache<?>> nearCaches =
      Collections.newSetFromMap(
          Caffeine.newBuilder()
              .weakKeys()
              .executor(Runnable::run)
              .<NearCache<?>, Boolean>build()
              .asMap());

  private volatile boolean live;

  private Changes(Kit kit) {
    this.kit = kit;
  }

  static Changes of(Kit kit) {
    return kit.shared(Changes.class, () -> new Changes(kit));
  }

  static String channel(Kit kit) {
    return kit.channel("changes");
  }

  static String messageOf(String id) {
    return Escapes.escape(id);
  }

  void add(NearCache<?> nearCache) {
    nearCaches.add(nearCache);
    if (subscribed.compareAndSet(false, true)) {
      kit.subscribe(channel(kit), this);
    }
  }

  /** Whether other clients' writes are being heard. */
  boolean isLive() {
    return live;
  }

  void forget(String id) {
    nearCaches.forEach(nearCache -> nearCache.forget(id));
  }

  void forgetAll() {
    nearCaches.forEach(NearCache::forgetAll);
  }

  @Override
  public void onMessage(String channel, byte[] message) {
    String text = new String(message, UTF_8);
    if (text.equals(EVERYTHING)) {
      forgetAll();
    } else {
      forget(Escapes.unescape(text));
    }
  }

  @Override
  public void onLive() {
    // A read that began before the gap may have left a copy during it.
    forgetAll();
    live = true;
  }

  @Override
  public void onGap() {
    live = false;
    forgetAll();
  }
}
