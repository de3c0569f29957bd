package dev.cinnabar.cli.soak;

import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.SocketWire;
import dev.cinnabar.testing.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Arrays;

/** A connection that takes pipelines as text, with {@code ;} between the commands. */
final class Client implements AutoCloseable {
  private static final String END = "end-of-pipeline";

  private final Socket socket;
  private final SocketWire wire;

  Client(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    wire = new SocketWire(socket);
  }

  /** Sends commands, and reads all that is due up to their end. None of it may be an error. */
  void run(String pipeline) {
    send(pipeline + "; PING " + END);
    Resp reply;
    do {
      reply = wire.read();
      if (reply.isError() || reply.items().stream().anyMatch(Resp::isError)) {
        throw new AssertionError(reply + " is among the replies to " + pipeline);
      }
    } while (!reply.text().equals(END) && !reply.texts().contains(END));
  }

  void send(String pipeline) {
    wire.sendRaw(frames(pipeline));
  }

  /** Sends commands without their last few bytes. */
  void sendTorn(String pipeline) {
    byte[] frames = frames(pipeline);
    wire.sendRaw(Arrays.copyOf(frames, frames.length - 5));
  }

  private static byte[] frames(String pipeline) {
    ByteArrayOutputStream frames = new ByteArrayOutputStream();
    for (String command : pipeline.split("; ", -1)) {
      frames.writeBytes(SocketWire.frame(Wire.words(command)));
    }
    return frames.toByteArray();
  }

  /** Ends the connection with a TCP reset. */
  void reset() throws IOException {
    socket.setSoLinger(true, 0);
    close();
  }

  @Override
  public void close() {
    wire.close();
  }
}
