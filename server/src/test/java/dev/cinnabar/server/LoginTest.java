package dev.cinnabar.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.testing.SocketWire;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.protocol.ProtocolVersion;
import java.io.UncheckedIOException;
import java.net.URI;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisAccessControlException;

/** Real clients logging in. */
class LoginTest {
  @RegisterExtension
  final TestServer server = new TestServer(Engine.builder().set("requirepass", "secret"));

  @BeforeEach
  void addUser() {
    try (var session = server.engine().session()) {
      session.call("ACL", "SETUSER", "ann", "on", ">hers", "~ann:*", "+@all");
    }
  }

  private String uri(String credentials) {
    return "redis://" + credentials + "127.0.0.1:" + server.port();
  }

  @ParameterizedTest
  @EnumSource(ProtocolVersion.class)
  void lettuceLogsIn(ProtocolVersion protocol) {
    try (RedisClient client = RedisClient.create()) {
      client.setOptions(ClientOptions.builder().protocolVersion(protocol).build());
      assertThat(connect(client, ":secret@").aclWhoami()).isEqualTo("default");
      RedisCommands<String, String> ann = connect(client, "ann:hers@");
      assertThat(ann.set("ann:1", "v")).isEqualTo("OK");
      assertThatThrownBy(() -> ann.get("bob:1")).hasMessageStartingWith("NOPERM");
      assertThat(ann.aclLog().get(0)).containsEntry("object", "bob:1");
      // Lettuce at times loses the error of a failed handshake, so the server's log shows the
      // cause.
      assertThatThrownBy(() -> connect(client, "ann:his@")).isInstanceOf(RedisException.class);
      assertThat(ann.aclLog().get(0)).containsEntry("reason", "auth");
      assertThatThrownBy(() -> connect(client, "").ping()).isInstanceOf(RedisException.class);
    }
  }

  private RedisCommands<String, String> connect(RedisClient client, String credentials) {
    return client.connect(RedisURI.create(uri(credentials))).sync();
  }

  @Test
  void largeCommandIsForThoseWhoHaveLoggedIn() {
    byte[] large = SocketWire.frame("SET", "k", "v".repeat(2 << 20));
    SocketWire member = server.connect();
    assertThat(member.run("AUTH secret")).isEqualTo("+OK");
    member.sendRaw(large);
    assertThat(member.read()).hasToString("+OK");

    SocketWire stranger = server.connect();
    // The server may hang up while the command is still being sent, or before its error is read.
    assertThatThrownBy(
            () -> {
              stranger.sendRaw(large);
              assertThat(stranger.read().text()).contains("before AUTH");
              stranger.read();
            })
        .isInstanceOf(UncheckedIOException.class);
  }

  @Test
  void jedisLogsIn() {
    try (Jedis jedis = new Jedis(URI.create(uri("ann:hers@")))) {
      assertThat(jedis.set("ann:1", "v")).isEqualTo("OK");
      assertThatThrownBy(() -> jedis.get("bob:1")).isInstanceOf(JedisAccessControlException.class);
      assertThatThrownBy(() -> jedis.auth("wrong")).hasMessageStartingWith("WRONGPASS");
      jedis.auth("secret");
      assertThat(jedis.aclGetUser("ann").getKeys()).isEqualTo("~ann:*");
      assertThat(jedis.aclLog())
          .extracting(entry -> entry.getReason())
          .containsExactly("auth", "key");
    }
  }
}
