package dev.cinnabar.server;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cinnabar.engine.connection.Peer;
import dev.cinnabar.engine.reply.Output;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A connection's replies on their way out. They wait here, on the heap and within its budget, until
 * what they show is on disk and the socket has room; Netty is given only what it can soon write.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class Outbox implements Peer {
  private record Parcel(Output output, @Nullable CompletableFuture<?> durable) {}

  /** How long a client that is being closed may go without reading. */
  private static final long LINGER_SECONDS = 30;

  /** A long reply goes out at once, while it is in the cache, but then others have their turn. */
  private static final int WRITES_PER_TURN = 4;

  private final Channel channel;
  private final Runnable onCaughtUp;
  private final String remoteAddress;
  private final String localAddress;
  private final Queue<Parcel> parcels = new ConcurrentLinkedQueue<>();
  private final AtomicLong unsent = new AtomicLong();
  private final AtomicBoolean writeComing = new AtomicBoolean();
  private final Runnable write = this::write;
  private volatile boolean closeWhenSent;
  private int chunksWritten;
  private @Nullable CompletableFuture<?> awaited;

  Outbox(Channel channel, Runnable onCaughtUp) {
    this.channel = channel;
    this.onCaughtUp = onCaughtUp;
    remoteAddress = NetUtil.toSocketAddressString((InetSocketAddress) channel.remoteAddress());
    localAddress = NetUtil.toSocketAddressString((InetSocketAddress) channel.localAddress());
  }

  @Override
  public void send(Output output, @Nullable CompletableFuture<?> durable) {
    if (unsent.getAndAdd(output.size()) > 0) {
      output.hold();
    }
    parcels.add(new Parcel(output, durable));
    writeSoon();
  }

  private void writeSoon() {
    if (!writeComing.get() && writeComing.compareAndSet(false, true)) {
      onEventLoop(write);
    }
  }

  private void onEventLoop(Runnable task) {
    try {
      channel.eventLoop().execute(task);
    } catch (RejectedExecutionException serverHasStopped) {
      discard();
      writeComing.set(false);
    }
  }

  private void write() {
    writeComing.set(false);
    if (!channel.isActive()) {
      discard();
      return;
    }
    boolean closing = closeWhenSent;
    for (Parcel parcel = parcels.peek(); parcel != null; parcel = parcels.peek()) {
      if (!isDurable(parcel.durable()) || !writeChunks(parcel.output())) {
        break;
      }
      parcels.remove();
      parcel.output().release();
    }
    boolean caughtUp = parcels.isEmpty();
    if (caughtUp && closing) {
      channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    } else {
      channel.flush();
    }
    if (caughtUp) {
      onCaughtUp.run();
    }
  }

  private boolean isDurable(@Nullable CompletableFuture<?> durable) {
    if (durable == null) {
      return true;
    }
    if (!durable.isDone()) {
      if (durable != awaited) {
        awaited = durable;
        durable.whenComplete((unused, failure) -> writeSoon());
      }
      return false;
    }
    if (durable.isCompletedExceptionally()) {
      channel.close();
      return false;
    }
    return true;
  }

  /** False if Netty has as much as it takes before the last chunk. It says when that is sent. */
  private boolean writeChunks(Output output) {
    List<Output.Chunk> chunks = output.chunks();
    for (int writes = 1; channel.isWritable(); writes++) {
      ByteBuf buffer = nextBuffer(chunks);
      unsent.addAndGet(-buffer.readableBytes());
      channel.write(buffer, channel.voidPromise());
      if (chunksWritten == chunks.size()) {
        chunksWritten = 0;
        return true;
      }
      if (writes < WRITES_PER_TURN) {
        channel.flush();
      }
    }
    return false;
  }

  /** As many of the next chunks as fit, since a call to the kernel costs as much as copying one. */
  private ByteBuf nextBuffer(List<Output.Chunk> chunks) {
    ByteBuf buffer = SocketBuffers.take(channel.alloc(), chunks.get(chunksWritten).length());
    do {
      Output.Chunk chunk = chunks.get(chunksWritten++);
      buffer.writeBytes(chunk.array(), 0, chunk.length());
    } while (chunksWritten < chunks.size()
        && chunks.get(chunksWritten).length() <= buffer.writableBytes());
    return buffer;
  }

  /** The socket has room again. This may be called from within a write. */
  void writable() {
    writeSoon();
  }

  void discard() {
    for (Parcel parcel = parcels.poll(); parcel != null; parcel = parcels.poll()) {
      parcel.output().release();
    }
  }

  @Override
  public void close(boolean politely) {
    if (politely) {
      closeWhenSent = true;
      writeSoon();
      onEventLoop(() -> closeIfStuck(-1));
    } else {
      onEventLoop(channel::close);
    }
  }

  private void closeIfStuck(long unsentBefore) {
    long left = unsent.get();
    if (left == unsentBefore) {
      channel.close();
    } else if (channel.isActive()) {
      channel.eventLoop().schedule(() -> closeIfStuck(left), LINGER_SECONDS, SECONDS);
    }
  }

  @Override
  public long unsentBytes() {
    return unsent.get();
  }

  @Override
  public String remoteAddress() {
    return remoteAddress;
  }

  @Override
  public String localAddress() {
    return localAddress;
  }
}
