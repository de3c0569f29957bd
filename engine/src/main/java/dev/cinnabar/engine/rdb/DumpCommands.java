package dev.cinnabar.engine.rdb;

import static dev.cinnabar.engine.dispatch.KeySpec.key;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.script.FunctionLibraries;
import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.structure.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code DUMP} and {@code RESTORE}, of keys and of function libraries. */
public final class DumpCommands {
  private DumpCommands() {}

  public static void install(Core core) {
    core.provide(RdbSettings.declare(core.config()));
    CommandTable.Family keys = core.commands().family("generic", "@keyspace");
    keys.add("dump", 2, "readonly", DumpCommands::dump, key(1, "RO access"));
    keys.add("restore", -4, "write denyoom @dangerous", Restore::run, key(1, "OW update"));
    CommandTable.Family functions = core.commands().family("scripting", "@scripting noscript");
    functions.add("function|dump", 2, "", DumpCommands::dumpLibraries);
    functions.add(
        "function|restore", -3, "write denyoom runs_long", DumpCommands::restoreLibraries);
  }

  private static void dump(Call call) {
    Value value = call.db().read(call.next());
    if (value == null) {
      call.reply().nil();
      return;
    }
    int version = ValueWriter.versionFor(value);
    Payload.reply(call, version, out -> ValueWriter.writeAlone(out, version, value));
  }

  private static void dumpLibraries(Call call) {
    List<byte[]> sources = call.core().service(FunctionLibraries.class).sources();
    Payload.reply(call, Markers.PLAIN_VERSION, out -> out.libraries(sources));
  }

  private static void restoreLibraries(Call call) {
    if (call.remaining() > 2) {
      throw call.subcommandSyntax();
    }
    byte[] payload = call.next();
    FunctionLibraries.Policy policy = nextPolicy(call);
    List<byte[]> sources = readLibraries(Payload.open(call, payload));
    call.core().service(FunctionLibraries.class).restore(sources, policy);
    call.keyspace().countChange();
    call.reply().ok();
  }

  private static FunctionLibraries.Policy nextPolicy(Call call) {
    if (!call.hasNext()) {
      return FunctionLibraries.Policy.APPEND;
    }
    for (FunctionLibraries.Policy policy : FunctionLibraries.Policy.values()) {
      if (call.take(policy.name())) {
        return policy;
      }
    }
    throw Errors.error(
        "Wrong restore policy given, value should be either FLUSH, APPEND or REPLACE.");
  }

  private static List<byte[]> readLibraries(RdbInput in) {
    List<byte[]> sources = new ArrayList<>();
    long held = 0;
    try {
      while (in.peek() >= 0) {
        int marker = in.unsignedByte();
        if (marker != Markers.LIBRARY) {
          throw Errors.error(
              marker == Markers.LIBRARY_PREVIEW
                  ? "Pre-GA function format not supported"
                  : "given type is not a function");
        }
        byte[] source = in.string();
        sources.add(source);
        held += Sizes.of(source) + Sizes.REFERENCE;
        in.reserve(held);
      }
    } catch (IOException damaged) {
      throw Errors.error("Failed loading library payload");
    }
    return sources;
  }
}
