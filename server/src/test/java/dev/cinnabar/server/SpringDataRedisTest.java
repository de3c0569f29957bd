package dev.cinnabar.server;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.data.redis.connection.Message;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.data.redis.listener.KeyExpirationEventMessageListener;
import org.springframework.data.redis.listener.RedisMessageListenerContainer;

/** Spring Data Redis on its default settings. */
class SpringDataRedisTest {
  @RegisterExtension final TestServer server = new TestServer();
  private final LettuceConnectionFactory factory =
      new LettuceConnectionFactory("127.0.0.1", server.port());
  private StringRedisTemplate template;

  @BeforeEach
  void connect() {
    factory.start();
    template = new StringRedisTemplate(factory);
  }

  @AfterEach
  void disconnect() {
    factory.destroy();
  }

  @Test
  void templateUsesTheDataTypesAndScripts() {
    template.opsForValue().set("k", "v", Duration.ofMinutes(1));
    assertThat(template.getExpire("k")).isBetween(1L, 60L);
    template.opsForHash().increment("user", "visits", 2);
    assertThat(template.opsForHash().get("user", "visits")).isEqualTo("2");
    template.opsForZSet().add("board", "ann", 3);
    assertThat(template.opsForZSet().reverseRank("board", "ann")).isZero();
    RedisScript<Long> unlock =
        RedisScript.of(
            "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end"
                + " return 0",
            Long.class);
    assertThat(template.execute(unlock, List.of("k"), "other")).isZero();
    assertThat(template.execute(unlock, List.of("k"), "v")).isOne();
  }

  @Test
  void listenerHearsOfAKeyThatExpiresUnread() throws Exception {
    RedisMessageListenerContainer container = new RedisMessageListenerContainer();
    container.setConnectionFactory(factory);
    container.afterPropertiesSet();
    CompletableFuture<String> expired = new CompletableFuture<>();
    KeyExpirationEventMessageListener listener =
        new KeyExpirationEventMessageListener(container) {
          @Override
          protected void doHandleMessage(Message message) {
            expired.complete(message.toString());
          }
        };
    listener.setKeyspaceNotificationsConfigParameter("Ex");
    listener.afterPropertiesSet();
    container.start();
    try {
      template.opsForValue().set("cart", "1", Duration.ofMillis(50));
      assertThat(expired.get(30, SECONDS)).isEqualTo("cart");
    } finally {
      container.destroy();
    }
  }
}
