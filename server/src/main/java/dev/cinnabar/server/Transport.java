package dev.cinnabar.server;

import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.InternetProtocolFamily;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.util.concurrent.ThreadFactory;
import jdk.net.ExtendedSocketOptions;

/**
 * How sockets are driven. The JDK's way works everywhere. Netty's own for Linux takes about a tenth
 * less CPU, and is used if its native library is on the class path, as it is in the executable.
 */
@SuppressWarnings(
    "deprecation") // The successors of the groups and the family are not in Netty 4.1.
enum Transport {
  JDK {
    @Override
    EventLoopGroup newLoops(int count, ThreadFactory threads) {
      return new NioEventLoopGroup(count, threads);
    }

    @Override
    ServerChannel newListener(boolean ipv4Only) {
      try {
        return ipv4Only
            ? new NioServerSocketChannel(ServerSocketChannel.open(StandardProtocolFamily.INET))
            : new NioServerSocketChannel();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    ChannelOption<Integer> keepAliveIdle() {
      return NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPIDLE);
    }
  },

  EPOLL {
    @Override
    EventLoopGroup newLoops(int count, ThreadFactory threads) {
      return new EpollEventLoopGroup(count, threads);
    }

    @Override
    ServerChannel newListener(boolean ipv4Only) {
      return ipv4Only
          ? new EpollServerSocketChannel(InternetProtocolFamily.IPv4)
          : new EpollServerSocketChannel();
    }

    @Override
    ChannelOption<Integer> keepAliveIdle() {
      return EpollChannelOption.TCP_KEEPIDLE;
    }
  };

  static Transport best() {
    return Epoll.isAvailable() ? EPOLL : JDK;
  }

  abstract EventLoopGroup newLoops(int count, ThreadFactory threads);

  abstract ServerChannel newListener(boolean ipv4Only);

  abstract ChannelOption<Integer> keepAliveIdle();

  void keepAlive(Channel channel, int seconds) {
    if (seconds > 0) {
      channel.config().setOption(ChannelOption.SO_KEEPALIVE, true);
      channel.config().setOption(keepAliveIdle(), Math.min(seconds, Short.MAX_VALUE));
    }
  }
}
