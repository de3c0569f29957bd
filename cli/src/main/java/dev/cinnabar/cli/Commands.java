package dev.cinnabar.cli;

import dev.cinnabar.engine.dispatch.Version;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The subcommands, their help and the version. */
@Command(
    name = "cinnabar",
    description = "Redis's data types in pure Java.",
    version = "Cinnabar " + Version.CINNABAR + " (answers as Redis " + Version.REDIS + ")",
    scope = ScopeType.INHERIT,
    subcommands = Commands.ServeHelp.class)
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
    return new CommandLine(new Commands()).execute(args);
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
        "CINNABAR_OPTS holds JVM options, such as -Xmx8g. More in docs/configuration.md."
      })
  static final class ServeHelp {}
}
