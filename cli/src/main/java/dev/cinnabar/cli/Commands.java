package dev.cinnabar.cli;

import dev.cinnabar.cli.migrate.MigrateCommand;
import dev.cinnabar.engine.dispatch.Version;
import java.util.Objects;
import org.slf4j.simple.SimpleLogger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The subcommands, their help and the version. */
@Command(
    name = "cinnabar",
    description = "Redis's data types in pure Java.",
    version = "Cinnabar " + Version.CINNABAR + " (answers as Redis " + Version.REDIS + ")",
    scope = ScopeType.INHERIT,
    subcommands = {
      Commands.ServeHelp.class,
      ConsoleCommand.class,
      DoctorCommand.class,
      MigrateCommand.class
    })
final class Commands {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-v", "-V", "--version"},
      versionHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show the version.")
  boolean version;

  static int run(String... args) {
    System.getProperties().putIfAbsent(SimpleLogger.DEFAULT_LOG_LEVEL_KEY, "error");
    return new CommandLine(new Commands())
        // A Sentinel's URI has a #, and so may a password or a path.
        .setAtFileCommentChar(null)
        .setParameterExceptionHandler(Commands::refuse)
        .setExecutionExceptionHandler(Commands::fail)
        .execute(args);
  }

  private static int refuse(ParameterException mistake, String[] args) {
    CommandLine command = mistake.getCommandLine();
    Log.fatal(describe(mistake));
    if (!UnmatchedArgumentException.printSuggestions(mistake, command.getErr())) {
      command.usage(command.getErr());
    }
    return command.getCommandSpec().exitCodeOnInvalidInput();
  }

  /** Picocli's own words repeat the arguments, which may hold a password. */
  private static String describe(ParameterException mistake) {
    if (!(mistake instanceof UnmatchedArgumentException unmatched)) {
      return String.valueOf(mistake.getMessage()).replaceFirst("(?s)\\S*://.*", "a URI");
    }
    String first = unmatched.getUnmatched().get(0);
    if (first.startsWith("-")) {
      return "Unknown option " + first.replaceFirst("(?s)^(--[a-z-]*|..).*", "$1");
    }
    return mistake.getCommandLine().getParent() == null ? "Unknown command" : "Too many arguments";
  }

  /** A subcommand that throws ends with one plain line. */
  private static int fail(Exception failure, CommandLine command, ParseResult arguments) {
    Log.fatal(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
    CommandSpec spec = command.getCommandSpec();
    return failure instanceof IllegalArgumentException
        ? spec.exitCodeOnInvalidInput()
        : spec.exitCodeOnExecutionException();
  }

  /** {@link Serve} reads its own arguments. */
  @Command(
      name = "serve",
      customSynopsis = "cinnabar serve [redis.conf] [--DIRECTIVE VALUE ...] [-]",
      description = {
        "Run a server that any Redis client can talk to.",
        "",
        "It takes a redis.conf and flags as redis-server does. Flags win over the file,",
        "and - reads directives from standard input.",
        "",
        "By default it listens on 127.0.0.1:6379, and every write is on disk in",
        "./cinnabar-data before it is answered.",
        ""
      },
      footer = {
        "",
        "Common directives:",
        "  --port N                     the port; 0 for TLS only",
        "  --bind ADDRESS ...           the addresses to listen on",
        "  --dir PATH                   where data is stored",
        "  --save \"\" --appendonly no    keep data in memory only",
        "  --appendfsync everysec       faster, but a crash may lose a second of writes",
        "  --maxmemory 2gb              the limit for data; see also --maxmemory-policy",
        "  --requirepass PASSWORD       what clients must give to AUTH",
        "  --tls-port N                 with --tls-cert-file and --tls-key-file",
        "  --logfile PATH               instead of standard output; see also --loglevel",
        "",
        "The web console, which also serves /metrics:",
        "  --console-port N             the port + 1000 by default; 0 turns it off",
        "  --console-bind ADDRESS       127.0.0.1 by default",
        "  --console-hosts NAME,...     further names under which it may be reached",
        "",
        "CINNABAR_OPTS holds JVM options, such as -Xmx8g. More in docs/configuration.md."
      })
  static final class ServeHelp {}
}
