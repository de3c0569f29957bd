package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.stream.ConsumerGroup;
import dev.cinnabar.engine.structure.stream.StreamConsumer;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;

/** The subcommands of {@code XGROUP}. Each takes a key and a group's name first. */
final class GroupCommands {
  private static final int OPTIONS_FROM = 5;
  private static final int MAX_CREATE_ARGUMENTS = 8;
  private static final int SET_ID_ARGUMENTS_WITH_OPTION = 7;

  private record Options(boolean makeStream, long entriesRead) {}

  private GroupCommands() {}

  static void create(Call call) {
    byte[] key = call.arg(2);
    Options options = readOptions(call, true);
    boolean isNew = options.makeStream && !call.db().contains(key);
    StreamValue stream = isNew ? call.db().editOrCreate(key, StreamValue.TYPE) : editStream(call);
    if (call.count() > MAX_CREATE_ARGUMENTS) {
      throw call.subcommandSyntax();
    }
    StreamId id = Ids.is(call.arg(4), '$') ? stream.lastId() : Ids.parse(call.arg(4));
    if (stream.group(call.arg(3)) != null) {
      throw new CommandException("BUSYGROUP Consumer Group name already exists");
    }
    stream.addGroup(call.arg(3), id, options.entriesRead);
    if (isNew) {
      call.db().changed(key, StreamEvents.CREATE_GROUP);
    } else {
      StreamEvents.changedBesideEntries(call, key, StreamEvents.CREATE_GROUP);
    }
    call.reply().ok();
  }

  static void setId(Call call) {
    Options options = readOptions(call, false);
    StreamValue stream = editStream(call);
    ConsumerGroup group = editGroup(call, stream);
    if (call.count() > SET_ID_ARGUMENTS_WITH_OPTION) {
      throw call.subcommandSyntax();
    }
    StreamId id = Ids.is(call.arg(4), '$') ? stream.lastId() : Ids.parseBound(call.arg(4), 0);
    group.moveTo(id, options.entriesRead);
    StreamEvents.changedBesideEntries(call, call.arg(2), StreamEvents.SET_GROUP_ID);
    call.reply().ok();
  }

  static void destroy(Call call) {
    boolean found = editStream(call).removeGroup(call.arg(3));
    if (found) {
      StreamEvents.changedBesideEntries(call, call.arg(2), StreamEvents.DESTROY_GROUP);
      call.core().blocking().wake(call.db(), call.arg(2));
    }
    call.reply().flag(found);
  }

  static void createConsumer(Call call) {
    ConsumerGroup group = editGroup(call, editStream(call));
    boolean isNew = group.consumer(call.arg(4)) == null;
    if (isNew) {
      group.addConsumer(call.arg(4), call.now());
      StreamEvents.changedBesideEntries(call, call.arg(2), StreamEvents.CREATE_CONSUMER);
    }
    call.reply().flag(isNew);
  }

  static void deleteConsumer(Call call) {
    StreamConsumer consumer = editGroup(call, editStream(call)).removeConsumer(call.arg(4));
    if (consumer != null) {
      StreamEvents.changedBesideEntries(call, call.arg(2), StreamEvents.DELETE_CONSUMER);
    }
    call.reply().integer(consumer == null ? 0 : consumer.pending().size());
  }

  private static Options readOptions(Call call, boolean creating) {
    boolean makeStream = false;
    long entriesRead = ConsumerGroup.UNKNOWN;
    call.seek(OPTIONS_FROM);
    while (call.hasNext()) {
      if (creating && call.take("MKSTREAM")) {
        makeStream = true;
      } else if (call.take("ENTRIESREAD", 1)) {
        entriesRead = call.nextLong();
        if (entriesRead < ConsumerGroup.UNKNOWN) {
          throw Errors.error("value for ENTRIESREAD must be positive or -1");
        }
      } else {
        throw call.subcommandSyntax();
      }
    }
    return new Options(makeStream, entriesRead);
  }

  private static StreamValue editStream(Call call) {
    StreamValue stream = call.db().edit(call.arg(2), StreamValue.TYPE);
    if (stream == null) {
      throw Errors.error(
          "The XGROUP subcommand requires the key to exist. Note that for CREATE you may want to"
              + " use the MKSTREAM option to create an empty stream automatically.");
    }
    return stream;
  }

  private static ConsumerGroup editGroup(Call call, StreamValue stream) {
    ConsumerGroup group = stream.editGroup(call.arg(3));
    if (group == null) {
      throw StreamErrors.noGroup(call.arg(2), call.arg(3));
    }
    return group;
  }
}
