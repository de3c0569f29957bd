package dev.cinnabar.cli;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.conf.Configuration;
import dev.cinnabar.engine.conf.ProcessSettings;
import dev.cinnabar.server.Server;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's life: from its arguments until a signal or {@code SHUTDOWN}. */
final class Serve {
  @FunctionalInterface
  private interface Stop {
    void await() throws InterruptedException;
  }

  private static final String DEFAULT_DIRECTORY = "cinnabar-data";
  private static final int FAILURE = 1;

  /** Netty's aids to debugging delay the start and each request. Its older allocator is faster. */
  private static final Map<String, String> NETTY_DEFAULTS =
      Map.of(
          "io.netty.jfr.enabled", "false",
          "io.netty.leakDetection.level", "disabled",
          "io.netty.allocator.type", "pooled");

  /** Completes when it is time to stop, with what is left to wait for. */
  private final CompletableFuture<Stop> stopWanted = new CompletableFuture<>();

  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();

  /** Gives the exit code. */
  int run(List<String> arguments) {
    try {
      ConsoleFlags console = new ConsoleFlags(arguments);
      serve(Configuration.fromArguments(console.others, System.in), console);
      exitCode.complete(0);
    } catch (RuntimeException | InterruptedException e) {
      Log.fatal(Objects.requireNonNullElse(e.getMessage(), e.toString()));
    } finally {
      exitCode.complete(FAILURE);
    }
    return exitCode.join();
  }

  private void serve(Configuration configuration, ConsoleFlags consoleFlags)
      throws InterruptedException {
    Log.open(configuration);
    NETTY_DEFAULTS.forEach(System.getProperties()::putIfAbsent);
    Logger log = LoggerFactory.getLogger(Serve.class);
    Engine.Builder builder = Engine.builder().set("dir", DEFAULT_DIRECTORY).apply(configuration);
    try (PidFile pidFile = new PidFile();
        Engine engine = builder.start()) {
      engine.core().afterStop(this::engineClosed);
      Signals.onStop(() -> stopWanted.complete(() -> {}), exitCode);
      ProcessSettings process = engine.core().service(ProcessSettings.class);
      process.logLevel.onValue(Log::setLevel);
      if (process.daemonize.get()) {
        log.warn("Cinnabar stays in the foreground, although daemonize is yes");
      }
      try (Server server = Server.start(engine)) {
        pidFile.write(process.pidFile.get());
        log.info("{}", ReadyLine.of(server, engine.core().config()));
        HeapTrimmer.start(engine.core().budget()::used);
        // The server is answering by now, so loading the console delays no client.
        try (ServedConsole console = new ServedConsole(engine, server.port(), consoleFlags)) {
          stopWanted.join().await();
        }
      }
    }
    log.info("Stopped");
  }

  /** {@code SHUTDOWN} closes the engine on a thread of its own, which a failure to save ends. */
  private void engineClosed() {
    if (stopWanted.isDone()) {
      return;
    }
    Thread closer = Thread.currentThread();
    AtomicReference<Throwable> failure = new AtomicReference<>();
    closer.setUncaughtExceptionHandler((thread, thrown) -> failure.set(thrown));
    stopWanted.complete(
        () -> {
          closer.join();
          Throwable thrown = failure.get();
          if (thrown != null) {
            throw new IllegalStateException(thrown.getMessage(), thrown);
          }
        });
  }
}
