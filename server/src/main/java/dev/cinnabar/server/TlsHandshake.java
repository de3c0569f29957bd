package dev.cinnabar.server;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.util.function.Supplier;
import javax.net.ssl.SSLHandshakeException;
import org.slf4j.LoggerFactory;

/**
 * Stands in for a client's handler until its handshake has succeeded, so that the engine never
 * hears of one that fails or stalls. Netty hangs up on a handshake after ten seconds.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
final class TlsHandshake extends ChannelInboundHandlerAdapter {
  private final Supplier<ChannelHandler> successor;

  private TlsHandshake(Supplier<ChannelHandler> successor) {
    this.successor = successor;
  }

  static void begin(Channel channel, TlsContext tls, Supplier<ChannelHandler> successor) {
    channel.pipeline().addLast(new SslHandler(tls.newEngine()), new TlsHandshake(successor));
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof SslHandshakeCompletionEvent handshake) {
      if (handshake.isSuccess()) {
        context.pipeline().replace(this, "client", successor.get());
      } else {
        // The message may quote what a plain client has sent, such as its password.
        LoggerFactory.getLogger(Server.class)
            .debug(
                "The TLS handshake with {} failed: {}",
                context.channel().remoteAddress(),
                handshake.cause() instanceof SSLHandshakeException
                    ? handshake.cause().getMessage()
                    : handshake.cause().getClass().getSimpleName());
      }
    } else if (event instanceof ChannelInputShutdownEvent) {
      context.close();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }
}
