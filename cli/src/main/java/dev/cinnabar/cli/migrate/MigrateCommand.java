package dev.cinnabar.cli.migrate;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.console.inspect.Amounts;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reads the arguments of a {@link Migration}. Progress goes to standard error. */
@Command(
    name = "migrate",
    customSynopsis = "cinnabar migrate [--replace] [--database=N] FROM TO",
    description = {
      "Copy all keys with their TTLs, and all function libraries, and verify the copy.",
      "",
      "Stop the writers first. The source is only read. After an interruption, run it again.",
      ""
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:The target has all of the source's data",
      "1:It may not have: the message says why",
      "2:Bad arguments. Nothing was written"
    },
    footer = {"", "More in docs/operations.md."})
public final class MigrateCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FROM TO",
      arity = "0..*",
      hideParamSyntax = true,
      description = {
        "redis://HOST:PORT[/DB], redis-sentinel://..., redis-cluster://... or file:DIRECTORY.",
        "FROM may also be an RDB file."
      })
  List<String> addresses = List.of();

  @Option(names = "--replace", description = "Overwrite keys and libraries that differ.")
  boolean replace;

  @Option(
      names = "--database",
      paramLabel = "N",
      description = "Copy only this database, into the one that TO names or else 0.")
  @Nullable Integer database;

  @Spec @Nullable CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    if (addresses.size() != 2) {
      throw new IllegalArgumentException(
          "migrate takes FROM and TO, but got " + Amounts.count(addresses.size(), "argument"));
    }
    Ends ends = Ends.of(addresses.get(0), addresses.get(1));
    CommandLine command = requireNonNull(spec).commandLine();
    List<String> summary;
    try (Progress progress = new Progress(command.getErr());
        Source source = Source.open(ends.from())) {
      Plan plan = new Plan(source.sizes(), ends.choose(database), ends.to());
      try (Store target = Store.open(ends.to())) {
        summary = new Migration(source, target, plan, progress).run(replace);
      }
    }
    // Only now, since closing a directory syncs it and may fail.
    summary.forEach(command.getOut()::println);
    command.getOut().flush();
    return 0;
  }
}
