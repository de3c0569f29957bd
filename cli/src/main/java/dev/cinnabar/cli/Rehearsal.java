package dev.cinnabar.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.server.Server;
import java.io.IOException;
import java.net.Socket;
import java.util.List;

/** Loads what a server needs until its first reply, for the launcher's archive of classes. */
final class Rehearsal {
  private Rehearsal() {}

  /** Takes a directory without data. */
  public static void main(String[] args) throws IOException {
    // With no port, this ends just before it would listen.
    new Serve().run(List.of("--port", "0", "--save", "", "--appendonly", "no", "--dir", args[0]));
    try (Engine engine = Engine.inMemory();
        Server server = Server.start(engine, 0);
        Socket client = new Socket()) {
      client.connect(server.addresses().get(0));
      client.getOutputStream().write("*1\r\n$4\r\nPING\r\n".getBytes(US_ASCII));
      client.getInputStream().read();
    }
  }
}
