package dev.cinnabar.backend.lettuce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.resource.ClientResources;
import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LoopTest {
  @Test
  void handshakeTimeoutThatOutlivesTheCloseLogsNothing() throws Exception {
    HashedWheelTimer timer = new HashedWheelTimer();
    ClientResources resources = ClientResources.builder().timer(timer).build();
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintStream errors = System.err;
    try (RedisClient model = RedisClient.create(resources);
        Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      Loop loop = new Loop(Duration.ofHours(1), model);
      var connecting =
          loop.connect(
              RedisURI.create(deaf.getLocalAddress().getHostAddress(), deaf.getLocalPort()));
      assertThatThrownBy(connecting.toCompletableFuture()::join)
          .hasRootCauseInstanceOf(ConnectException.class);
      loop.close(() -> {});

      System.setErr(new PrintStream(log, true, UTF_8));
      Set<Timeout> left = timer.stop();
      assertThat(left).isNotEmpty();
      for (Timeout timeout : left) {
        timeout.task().run(timeout);
      }
    } finally {
      resources.shutdown(0, 1, MINUTES).awaitUninterruptibly();
      System.setErr(errors);
    }

    assertThat(log.toString(UTF_8)).doesNotContain("ERROR");
  }
}
