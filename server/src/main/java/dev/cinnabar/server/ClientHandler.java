package dev.cinnabar.server;

import dev.cinnabar.engine.connection.Connection;
import dev.cinnabar.engine.connection.Network;
import dev.cinnabar.engine.connection.Round;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.text.Bytes;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.DecoderException;
import io.netty.util.concurrent.FastThreadLocal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Carries one client's bytes through the parser to its {@link Connection}. */
final class ClientHandler extends ChannelInboundHandlerAdapter implements RequestParser.Allowance {
  /** Parsing an array is several times faster than parsing Netty's buffer. */
  private static final FastThreadLocal<byte[]> INPUT =
      new FastThreadLocal<>() {
        @Override
        protected byte[] initialValue() {
          return new byte[2 * RequestParser.MAX_LINE];
        }
      };

  private final Core core;
  private final Network network;
  private final Round round;
  private final Outbox outbox;
  private final Connection connection;

  /** Null once the client has sent something that cannot be read. */
  private @Nullable RequestParser parser = new RequestParser(this);

  private List<byte[][]> commands = new ArrayList<>();
  private byte[] unfinishedLine = Bytes.EMPTY;
  private long heldBytes;

  ClientHandler(Core core, Channel channel, Round round) {
    this.round = round;
    this.core = core;
    network = core.service(Network.class);
    outbox = new Outbox(channel, this::caughtUp);
    connection = new Connection(core, outbox);
  }

  private void caughtUp() {
    connection.caughtUp();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf bytes = (ByteBuf) message;
    network.inputBytes.add(bytes.readableBytes());
    try {
      while (bytes.isReadable() && parser != null) {
        parse(parser, bytes);
      }
    } finally {
      bytes.release();
    }
  }

  private void parse(RequestParser reader, ByteBuf bytes) {
    byte[] input = INPUT.get();
    int start = unfinishedLine.length;
    int end = start + Math.min(bytes.readableBytes(), input.length - start);
    System.arraycopy(unfinishedLine, 0, input, 0, start);
    bytes.readBytes(input, start, end - start);
    String fault = null;
    try {
      int used = reader.parse(input, end, commands);
      unfinishedLine = used == end ? Bytes.EMPTY : Arrays.copyOfRange(input, used, end);
    } catch (ProtocolException e) {
      fault = e.reply();
      stopReading();
    }
    if (!commands.isEmpty() || fault != null) {
      connection.submit(commands, fault, round);
      commands = new ArrayList<>(Math.min(commands.size(), 64));
    }
  }

  private void stopReading() {
    parser = null;
    hold(0);
  }

  @Override
  public long maxArgumentBytes() {
    return core.keyspace().layout().stringMaxBytes;
  }

  @Override
  public boolean hold(long bytes) {
    if (bytes == heldBytes) {
      return true;
    }
    core.budget().charge(bytes - heldBytes);
    boolean shrinks = bytes < heldBytes;
    heldBytes = bytes;
    return shrinks || connection.mayHold(bytes);
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    if (context.channel().isWritable()) {
      outbox.writable();
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      connection.endOfInput();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    stopReading();
    outbox.discard();
    connection.disconnected();
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (!(cause instanceof IOException || cause instanceof DecoderException)) {
      LoggerFactory.getLogger(Server.class).error("Dropped {}", outbox.remoteAddress(), cause);
    }
    context.close();
  }
}
