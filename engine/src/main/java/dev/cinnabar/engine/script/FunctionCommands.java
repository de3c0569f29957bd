package dev.cinnabar.engine.script;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Glob;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code FCALL} and {@code FUNCTION}. */
final class FunctionCommands {
  private final FunctionLibraries libraries;
  private final ScriptRunner runner;
  private final Watchdog watchdog;

  FunctionCommands(FunctionLibraries libraries, ScriptRunner runner, Watchdog watchdog) {
    this.libraries = libraries;
    this.runner = runner;
    this.watchdog = watchdog;
  }

  void install(Core core) {
    CommandTable.Family family = core.commands().family("scripting", "@scripting noscript");
    ScriptRunner.declare(family, "fcall", this::fcall);
    family.add("function|load", -3, "write denyoom runs_long", this::load);
    family.add("function|delete", 3, "write", this::delete);
    family.add("function|flush", -2, "write", this::flush);
    family.add("function|list", -2, "", this::list);
    family.add("function|stats", 2, "allow_busy", this::stats);
    family.add("function|kill", 2, "allow_busy", call -> watchdog.kill(call, Dialect.FUNCTION));
  }

  private void fcall(Call call) {
    Script function = libraries.find(call.next());
    if (function == null) {
      throw Errors.error("Function not found");
    }
    int keyCount = ScriptRunner.keyCount(call, "Bad number of keys provided");
    libraries.memory().beforeRun();
    try {
      runner.run(call, function, keyCount);
    } finally {
      libraries.memory().afterRuns(1);
    }
  }

  private void load(Call call) {
    boolean replace = false;
    while (call.remaining() > 1) {
      if (!call.take("replace")) {
        throw Errors.error("Unknown option given: " + call.nextText());
      }
      replace = true;
    }
    String name = libraries.load(call.next(), replace);
    call.keyspace().countChange();
    call.reply().bulk(name);
  }

  private void delete(Call call) {
    libraries.delete(call.nextText());
    call.keyspace().countChange();
    call.reply().ok();
  }

  private void flush(Call call) {
    if (call.remaining() > 1) {
      throw call.subcommandSyntax();
    }
    if (call.hasNext() && !call.take("sync") && !call.take("async")) {
      throw Errors.error("FUNCTION FLUSH only supports SYNC|ASYNC option");
    }
    libraries.flush();
    call.keyspace().countChange();
    call.reply().ok();
  }

  private void list(Call call) {
    boolean withCode = false;
    Glob pattern = null;
    while (call.hasNext()) {
      if (!withCode && call.take("withcode")) {
        withCode = true;
      } else if (pattern == null && call.take("libraryname")) {
        if (!call.hasNext()) {
          throw Errors.error("library name argument was not given");
        }
        pattern = Glob.ignoringCase(call.next());
      } else {
        throw Errors.error("Unknown argument " + call.nextText());
      }
    }
    List<Library> matches = matching(pattern);
    call.reply().array(matches.size());
    for (Library library : matches) {
      describe(call.reply(), library, withCode);
    }
  }

  private List<Library> matching(@Nullable Glob pattern) {
    return libraries.all().stream()
        .filter(library -> pattern == null || pattern.matches(Bytes.of(library.name())))
        .toList();
  }

  private static void describe(Reply reply, Library library, boolean withCode) {
    reply.map(withCode ? 4 : 3);
    reply.bulk("library_name");
    reply.bulk(library.name());
    reply.bulk("engine");
    reply.bulk(Library.ENGINE);
    reply.bulk("functions");
    reply.array(library.exports().size());
    library.exports().forEach(export -> describe(reply, export));
    if (withCode) {
      reply.bulk("library_code");
      reply.bulk(library.source());
    }
  }

  private static void describe(Reply reply, Library.Export export) {
    reply.map(3);
    reply.bulk("name");
    reply.bulk(export.function().name());
    reply.bulk("description");
    reply.bulkOrNil(export.description());
    reply.bulk("flags");
    reply.set(export.function().flags().size());
    export.function().flags().forEach(flag -> reply.status(flag.label()));
  }

  private void stats(Call call) {
    Run run = watchdog.running();
    if (run != null && run.dialect() != Dialect.FUNCTION) {
      throw run.dialect().busy();
    }
    Reply reply = call.reply();
    reply.map(2);
    reply.bulk("running_script");
    if (run == null) {
      reply.nil();
    } else {
      describe(reply, run);
    }
    reply.bulk("engines");
    reply.map(1);
    reply.bulk(Library.ENGINE);
    reply.map(2);
    reply.bulk("libraries_count");
    reply.integer(libraries.all().size());
    reply.bulk("functions_count");
    reply.integer(libraries.functionCount());
  }

  private static void describe(Reply reply, Run run) {
    reply.map(3);
    reply.bulk("name");
    reply.bulk(run.script.name());
    reply.bulk("command");
    reply.bulks(Arrays.asList(run.call.args()));
    reply.bulk("duration_ms");
    reply.integer(run.elapsedMillis());
  }
}
