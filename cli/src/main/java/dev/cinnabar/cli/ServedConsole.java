package dev.cinnabar.cli;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.console.WebConsole;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.conf.TlsSettings;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The console beside a server. Only a port that was asked for is worth stopping the server over.
 */
final class ServedConsole implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ServedConsole.class);
  private static final int OFFSET = 1000;
  private static final String HINT = "The server goes on without it: set --console-port";

  private final Engine engine;
  private final ConsoleFlags flags;
  private @Nullable WebConsole console;

  /** The server's port is 0 if it has only TLS, and then no console speaks plain text unasked. */
  ServedConsole(Engine engine, int serverPort, ConsoleFlags flags) {
    this.engine = engine;
    this.flags = flags;
    if (flags.port().isPresent()) {
      startOnChosenPort(flags.port().get(), serverPort);
    } else if (serverPort + OFFSET > ConsoleFlags.LAST_PORT) {
      LOG.warn("The console's port would be {}, which is too high. {}", serverPort + OFFSET, HINT);
    } else if (serverPort != 0) {
      try {
        start(serverPort + OFFSET);
      } catch (UncheckedIOException taken) {
        LOG.warn("{}. {}", taken.getMessage(), HINT);
      }
    }
  }

  private void startOnChosenPort(int port, int serverPort) {
    if (port == 0) {
      return;
    }
    TlsSettings.ClientCheck check = engine.core().service(TlsSettings.class).clientCheck.get();
    if (serverPort == 0 && check == TlsSettings.ClientCheck.YES) {
      throw new IllegalArgumentException(
          "Every client must show a certificate, and the console cannot ask for one."
              + " Leave out --console-port, or set tls-auth-clients to optional and a password");
    }
    start(port);
  }

  private void start(int port) {
    console =
        WebConsole.builder(() -> Cinnabar.builder(engine))
            .bind(flags.bind())
            .hosts(flags.hosts())
            .start(port);
    LOG.info("The console is at {}", console.address());
  }

  @Override
  public void close() {
    if (console != null) {
      console.close();
    }
  }
}
