package dev.cinnabar.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;

/** A {@link Wire} to a server on loopback. */
public final class SocketWire implements Wire {
  private static final int READ_TIMEOUT_MILLIS = 60_000;

  private final Socket socket;
  private final InputStream in;

  public SocketWire(Socket socket) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(READ_TIMEOUT_MILLIS);
    in = new BufferedInputStream(socket.getInputStream());
  }

  public static SocketWire connect(int port) {
    try {
      return new SocketWire(new Socket(InetAddress.getLoopbackAddress(), port));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The bytes that a client sends for a command. */
  public static byte[] frame(Object... args) {
    ByteArrayOutputStream frame = new ByteArrayOutputStream();
    frame.writeBytes(("*" + args.length + "\r\n").getBytes(ISO_8859_1));
    for (byte[] arg : Wire.encode(args)) {
      frame.writeBytes(("$" + arg.length + "\r\n").getBytes(ISO_8859_1));
      frame.writeBytes(arg);
      frame.write('\r');
      frame.write('\n');
    }
    return frame.toByteArray();
  }

  @Override
  public void send(Object... args) {
    sendRaw(frame(args));
  }

  public void sendRaw(byte[] bytes) {
    try {
      socket.getOutputStream().write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Resp read() {
    try {
      return Resp.read(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
