package dev.cinnabar.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.coordination.RateLimiter;
import dev.cinnabar.error.OutcomeUnknownException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.RedisClusterClient;

/** The examples of docs/testing.md. */
class ManualExamplesTest {
  @Test
  @WithCinnabar
  void limitLiftsAfterAMinute(Cinnabar cinnabar, TestEngine engine) {
    var api = RateLimiter.of(cinnabar, "api", 1, Duration.ofMinutes(1));
    assertThat(api.tryAcquire("ann").allowed()).isTrue();
    assertThat(api.tryAcquire("ann").allowed()).isFalse();

    engine.advance(Duration.ofMinutes(1));
    assertThat(api.tryAcquire("ann").allowed()).isTrue();
  }

  @Test
  @WithCinnabar
  void anyClientConnects(TestEngine engine) {
    try (Jedis jedis = new Jedis(engine.host(), engine.port())) {
      assertThat(jedis.incr("visits")).isEqualTo(1);
    }
  }

  @Test
  @WithCinnabar
  void lostReplyLeavesOneWrite(Cinnabar cinnabar, TestEngine engine) {
    Counters views = Counters.of(cinnabar, "views");
    views.add("post-1", 1);

    engine.next("@write").dropReply();
    assertThatThrownBy(() -> views.add("post-1", 1)).isInstanceOf(OutcomeUnknownException.class);
    assertThat(views.get("post-1")).isEqualTo(2);

    try (Fault full = engine.every("@write").fail("OOM no room")) {
      assertThatThrownBy(() -> views.add("post-1", 1)).hasMessageContaining("OOM no room");
      assertThat(full.hits()).isEqualTo(1);
    }
  }

  @Test
  @WithCinnabar(cluster = true)
  void keysMustShareASlot(TestEngine engine) {
    try (var jedis = RedisClusterClient.create(new HostAndPort(engine.host(), engine.port()))) {
      jedis.mset("{cart:7}:items", "3", "{cart:7}:total", "90");
      assertThatThrownBy(() -> jedis.eval("return redis.call('MGET', 'a', 'b')"))
          .hasMessageContaining("same slot");
    }
  }
}
