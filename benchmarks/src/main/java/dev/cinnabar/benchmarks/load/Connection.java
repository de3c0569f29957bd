package dev.cinnabar.benchmarks.load;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** A connection to a server on loopback, whose replies are counted and dropped. */
final class Connection implements Closeable {
  private final SocketChannel channel;
  private final ReplyCounter counter = new ReplyCounter();

  Connection(int port) throws IOException {
    channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
  }

  /** Room for one read, which the connections of one thread can share. */
  static ByteBuffer newInbox() {
    return ByteBuffer.allocate(64 * 1024);
  }

  SocketChannel channel() {
    return channel;
  }

  /** Reads once, and tells how many replies that completed. */
  @SuppressWarnings("ByteBufferBackingArray") // An inbox starts where its array does.
  int readReplies(ByteBuffer inbox) throws IOException {
    int size = channel.read(inbox.clear());
    if (size < 0) {
      throw new EOFException("The server closed the connection");
    }
    return counter.count(inbox.array(), size);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
