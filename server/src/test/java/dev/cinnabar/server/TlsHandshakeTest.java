package dev.cinnabar.server;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import java.security.NoSuchAlgorithmException;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;

class TlsHandshakeTest {
  @Test
  void silentClientIsDroppedAfterTenSeconds() throws NoSuchAlgorithmException {
    SSLContext context = SSLContext.getDefault();
    EmbeddedChannel channel = new EmbeddedChannel();
    channel.freezeTime();
    TlsHandshake.begin(
        channel,
        new TlsContext(context, context.getDefaultSSLParameters()),
        ChannelInboundHandlerAdapter::new);

    channel.advanceTimeBy(9, SECONDS);
    channel.runPendingTasks();
    assertThat(channel.isOpen()).isTrue();

    channel.advanceTimeBy(1, SECONDS);
    channel.runPendingTasks();
    assertThat(channel.isOpen()).isFalse();
    channel.finishAndReleaseAll();
  }
}
