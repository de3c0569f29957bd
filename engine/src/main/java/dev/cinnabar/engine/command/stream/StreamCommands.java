package dev.cinnabar.engine.command.stream;

import static dev.cinnabar.engine.dispatch.KeySpec.after;
import static dev.cinnabar.engine.dispatch.KeySpec.key;

import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.KeySpec;

/** Declares the commands for streams. */
public final class StreamCommands {
  private StreamCommands() {}

  public static void install(Core core) {
    CommandTable.Family family = core.commands().family("stream", "@stream");
    family.add("xadd", -5, "write denyoom fast", EntryCommands::add, key(1, "RW update"));
    family.add("xtrim", -4, "write", EntryCommands::trim, key(1, "RW delete"));
    family.add("xdel", -3, "write fast", EntryCommands::delete, key(1, "RW delete"));
    family.add("xsetid", -3, "write denyoom fast", EntryCommands::setId, key(1, "RW update"));
    family.add("xlen", 2, "readonly fast", RangeCommands::length, key(1, "RO"));
    family.add("xrange", -4, "readonly", RangeCommands::range, key(1, "RO access"));
    family.add("xrevrange", -4, "readonly", RangeCommands::reverseRange, key(1, "RO access"));
    family
        .add("xread", -4, "readonly blocking", ReadCommands::read, streamsFrom(1))
        .findKeysWith(ReadRequest::findKeys);
    family
        .add("xreadgroup", -7, "write blocking", ReadCommands::readGroup, streamsFrom(4))
        .findKeysWith(ReadRequest::findKeys);
    family.add("xack", -4, "write fast", PendingCommands::acknowledge, key(1, "RW update"));
    family.add("xpending", -3, "readonly", PendingCommands::pending, key(1, "RO access"));
    family.add("xclaim", -6, "write fast", ClaimCommands::claim, key(1, "RW update"));
    family.add("xautoclaim", -6, "write fast", ClaimCommands::autoClaim, key(1, "RW delete"));
    declareSubcommands(family);
  }

  private static void declareSubcommands(CommandTable.Family family) {
    KeySpec insert = key(2, "RW insert");
    KeySpec delete = key(2, "RW delete");
    KeySpec access = key(2, "RO access");
    family.add("xgroup|create", -5, "write denyoom", GroupCommands::create, insert);
    family.add("xgroup|setid", -5, "write", GroupCommands::setId, key(2, "RW update"));
    family.add("xgroup|destroy", 4, "write", GroupCommands::destroy, delete);
    family.add("xgroup|createconsumer", 5, "write denyoom", GroupCommands::createConsumer, insert);
    family.add("xgroup|delconsumer", 5, "write", GroupCommands::deleteConsumer, delete);
    family.add("xinfo|stream", -3, "readonly", InfoCommands::stream, access);
    family.add("xinfo|groups", 3, "readonly", InfoCommands::groups, access);
    family.add("xinfo|consumers", 4, "readonly", InfoCommands::consumers, access);
  }

  private static KeySpec streamsFrom(int index) {
    return after("STREAMS", index, -1, 2, "RO access");
  }
}
