package dev.cinnabar.cli;

import dev.cinnabar.console.WebConsole;
import dev.cinnabar.error.NotAppliedException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Serves the console for any store, until a signal. */
@Command(
    name = "console",
    description = {
      "Serve the web console and /metrics for a store.",
      "",
      "Where the store has a password, the console asks each visitor for it.",
      ""
    },
    footer = {"", "More in docs/console.md."})
final class ConsoleCommand implements Callable<Integer> {
  @Parameters(paramLabel = "URI", description = Target.HELP)
  String uri = "";

  @Option(
      names = {"--port", "--console-port"},
      paramLabel = "N",
      description = "The port, or 0 for any free one. Default: ${DEFAULT-VALUE}.")
  int port = 7380;

  @Option(
      names = {"--bind", "--console-bind"},
      paramLabel = "ADDRESS",
      description = "The address to listen on. Default: ${DEFAULT-VALUE}.")
  String bind = "127.0.0.1";

  @Option(
      names = {"--hosts", "--console-hosts"},
      paramLabel = "NAME",
      split = ",",
      description = "Further names under which it may be reached.")
  List<String> hosts = List.of();

  @Override
  public Integer call() throws IOException {
    CompletableFuture<Integer> signal = new CompletableFuture<>();
    CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    try (Target target = Target.toChange(uri)) {
      requireReachable(target);
      WebConsole.Builder options =
          WebConsole.builder(target::builder)
              .bind(bind)
              .hosts(hosts)
              .loginRequired(target.hasLogin());
      try (WebConsole console = options.start(port)) {
        Signals.onStop(() -> signal.complete(0), exitCode);
        System.out.println("The console is at " + console.address());
        signal.join();
      }
    } catch (IOException | RuntimeException e) {
      exitCode.complete(1);
      throw e;
    }
    exitCode.complete(0);
    return 0;
  }

  /** A store that asks for a password has answered, and visitors will give one. */
  private static void requireReachable(Target target) {
    try {
      target.builder().open().close();
    } catch (NotAppliedException failure) {
      if (!Objects.toString(failure.getMessage()).contains("NOAUTH")) {
        throw failure;
      }
    }
  }
}
