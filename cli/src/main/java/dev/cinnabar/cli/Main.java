package dev.cinnabar.cli;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.server.Server;
import java.util.concurrent.CountDownLatch;

/** The entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    Engine.Builder builder = Engine.builder();
    for (int i = 1; i + 1 < args.length; i += 2) {
      builder.set(args[i].substring(2), args[i + 1]);
    }
    try (Engine engine = builder.start();
        Server server = Server.start(engine)) {
      System.out.println("Ready on port " + server.port());
      new CountDownLatch(1).await();
    }
  }
}
