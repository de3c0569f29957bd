package dev.cinnabar.server;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.util.concurrent.FastThreadLocal;

/**
 * The native memory that sockets are read into and written from. Nearly every read and write is
 * over before the next begins, so a network thread uses one buffer again and again. Netty's pool,
 * which costs as much as a command, serves only while that one is taken.
 */
final class SocketBuffers extends DefaultMaxMessagesRecvByteBufAllocator {
  private static final int SIZE = 256 * 1024;
  private static final int POOLED_READ = 16 * 1024;

  private static final FastThreadLocal<ByteBuf> OWN =
      new FastThreadLocal<>() {
        @Override
        protected ByteBuf initialValue() {
          return Unpooled.directBuffer(SIZE, SIZE);
        }

        @Override
        protected void onRemoval(ByteBuf buffer) {
          buffer.release();
        }
      };

  /** An empty buffer, to be released as any other. The room may be at most {@link #SIZE}. */
  static ByteBuf take(ByteBufAllocator pool, int room) {
    ByteBuf own = OWN.get();
    return own.refCnt() == 1 ? own.clear().retain() : pool.ioBuffer(room);
  }

  @Override
  @SuppressWarnings("deprecation") // Netty's own interface still names the type.
  public Handle newHandle() {
    return new MaxMessageHandle() {
      @Override
      public int guess() {
        return POOLED_READ;
      }

      @Override
      public ByteBuf allocate(ByteBufAllocator pool) {
        return take(pool, guess());
      }
    };
  }
}
