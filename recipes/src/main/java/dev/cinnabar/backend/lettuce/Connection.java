package dev.cinnabar.backend.lettuce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.engine.text.Longs;
import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.step.Reply;
import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.RedisConnectionStateListener;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.protocol.ProtocolKeyword;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One socket. Commands sent in one turn of the loop share a flush. Each gets its reply, or else
 * hears that the connection was cut, also when it has only gone silent.
 */
final class Connection {
  private static final long LONGEST_TICK = MILLISECONDS.toNanos(250);

  /** A sign, a length and two ends of lines. */
  private static final int MOST_FRAMING = 15;

  private static final int LONGEST_COPIED = 512;

  private final Loop loop;
  private final StatefulConnection<byte[], byte[]> socket;
  private final Deque<Exchange> unanswered = new ArrayDeque<>();
  private List<Exchange> unflushed = new ArrayList<>();
  private Runnable onTick = () -> {};
  private Runnable onCut = () -> {};
  private EngineClock.Alarm tick;
  private long quietSince = System.nanoTime();
  private boolean heard;
  private boolean retired;
  private @Nullable Throwable cutBy;

  Connection(Loop loop, StatefulConnection<byte[], byte[]> socket) {
    this.loop = loop;
    this.socket = socket;
    tick = nextTick();
    socket.addListener(
        new RedisConnectionStateListener() {
          @Override
          public void onRedisDisconnected(RedisChannelHandler<?, ?> handler) {
            loop.enter(() -> cut(new IOException("The connection was closed")));
          }
        });
  }

  /** Sets what runs a few times a second while the connection is open, and what runs at its end. */
  void watch(Runnable onTick, Runnable onCut) {
    this.onTick = onTick;
    this.onCut = onCut;
  }

  boolean isOpen() {
    return cutBy == null && !retired && socket.isOpen();
  }

  void send(byte[][] words, Consumer<Reply> onReply, Consumer<Throwable> onCut) {
    if (cutBy != null) {
      onCut.accept(cutBy);
      return;
    }
    Exchange exchange = new Exchange(words, onReply, onCut);
    heard |= unanswered.isEmpty();
    unanswered.add(exchange);
    unflushed.add(exchange);
    if (unflushed.size() == 1) {
      loop.execute(this::flush);
    }
  }

  /** For a command whose fate matters only as a sign of life. */
  void send(byte[][] words, Consumer<Reply> onReply) {
    send(words, onReply, cause -> {});
  }

  private void flush() {
    List<Exchange> batch = unflushed;
    unflushed = new ArrayList<>();
    try {
      if (cutBy == null) {
        socket.dispatch(batch);
      }
    } catch (RuntimeException e) {
      cut(e);
    }
  }

  private EngineClock.Alarm nextTick() {
    return loop.schedule(Math.min(LONGEST_TICK, loop.silenceNanos / 4), this::tick);
  }

  private void tick() {
    long now = System.nanoTime();
    if (heard || unanswered.isEmpty()) {
      quietSince = now;
    }
    heard = false;
    if (now - quietSince >= loop.silenceNanos) {
      cut(new IOException("No reply for " + NANOSECONDS.toMillis(now - quietSince) + " ms"));
    } else if (retired && unanswered.isEmpty()) {
      cut(new IOException("The connection was retired"));
    } else {
      tick = nextTick();
      onTick.run();
    }
  }

  /** Takes no more commands, and closes when those that were sent have been answered. */
  void retire() {
    retired = true;
  }

  void cut(Throwable cause) {
    if (cutBy != null) {
      return;
    }
    cutBy = cause;
    tick.cancel();
    loop.execute(this::closeSocket);
    onCut.run();
    for (Exchange lost = unanswered.poll(); lost != null; lost = unanswered.poll()) {
      lost.onCut.accept(cause);
    }
  }

  /** Lettuce warns of a second close. */
  private void closeSocket() {
    if (!(socket instanceof RedisChannelHandler<?, ?> handler && handler.isClosed())) {
      var unused = socket.closeAsync();
    }
  }

  private record Name(byte[] bytes, String text) implements ProtocolKeyword {
    @Override
    public byte[] getBytes() {
      return bytes;
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** A command in RESP. Lettuce's own encoder makes an object and several checks for each word. */
  private static void write(byte[][] words, ByteBuf out) {
    int size = MOST_FRAMING;
    for (byte[] word : words) {
      size += MOST_FRAMING + (word.length > LONGEST_COPIED ? 0 : word.length);
    }
    byte[] text = new byte[size];
    text[0] = '*';
    int at = endLine(text, Longs.write(words.length, text, 1));
    for (byte[] word : words) {
      text[at] = '$';
      at = endLine(text, Longs.write(word.length, text, at + 1));
      if (word.length > LONGEST_COPIED) {
        out.writeBytes(text, 0, at).writeBytes(word);
        at = endLine(text, 0);
      } else {
        System.arraycopy(word, 0, text, at, word.length);
        at = endLine(text, at + word.length);
      }
    }
    out.writeBytes(text, 0, at);
  }

  private static int endLine(byte[] text, int at) {
    text[at] = '\r';
    text[at + 1] = '\n';
    return at + 2;
  }

  private final class Exchange extends io.lettuce.core.protocol.Command<byte[], byte[], Reply> {
    final byte[][] words;
    final Consumer<Reply> onReply;
    final Consumer<Throwable> onCut;

    Exchange(byte[][] words, Consumer<Reply> onReply, Consumer<Throwable> onCut) {
      super(new Name(words[0], new String(words[0], UTF_8)), new ReplyOutput());
      this.words = words;
      this.onReply = onReply;
      this.onCut = onCut;
    }

    @Override
    public void encode(ByteBuf out) {
      write(words, out);
    }

    @Override
    public void complete() {
      super.complete();
      loop.enter(this::answered);
    }

    private void answered() {
      heard = true;
      if (unanswered.remove(this)) {
        onReply.accept(get());
      }
    }

    @Override
    public boolean completeExceptionally(Throwable cause) {
      loop.execute(() -> cut(cause));
      return super.completeExceptionally(cause);
    }

    @Override
    public void cancel() {
      loop.execute(() -> cut(new IOException("The connection was closed")));
      super.cancel();
    }
  }
}
