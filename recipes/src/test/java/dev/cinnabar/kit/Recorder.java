package dev.cinnabar.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Writes down all that a subscription tells. */
public final class Recorder implements Listener {
  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

  @Override
  public void onMessage(String channel, byte[] message) {
    heard.add(new String(message, UTF_8));
  }

  @Override
  public void onLive() {
    heard.add("live");
  }

  @Override
  public void onGap() {
    heard.add("gap");
  }

  /** Waits for exactly these, in their order. */
  public void expect(String... news) throws InterruptedException {
    for (String expected : news) {
      assertThat(heard.poll(60, SECONDS)).isEqualTo(expected);
    }
    assertThat(heard).isEmpty();
  }
}
