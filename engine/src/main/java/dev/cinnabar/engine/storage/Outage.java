package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.text.ByteString;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A time in which the log cannot be written, and the keys that hold writes which it lacks. */
final class Outage {
  private final Set<ByteString> keys = new HashSet<>();
  private boolean everything;
  private String reason = "";

  /** Takes note of a failure, and of the commands that it has left unwritten. */
  void add(Throwable failure, List<ByteBuffer> unwritten, CommandTable commands) {
    reason = StorageException.reason(failure).replaceAll("[^ -~]", "?");
    everything |= failure instanceof OutOfMemoryError;
    List<InputStream> slices = new ArrayList<>();
    long size = 0;
    for (ByteBuffer slice : unwritten) {
      int offset = slice.arrayOffset() + slice.position();
      slices.add(new ByteArrayInputStream(slice.array(), offset, slice.remaining()));
      size += slice.remaining();
    }
    try (InputStream in = new SequenceInputStream(Collections.enumeration(slices))) {
      LogReader reader = new LogReader(in, 0, size);
      for (byte[][] args = reader.next(); args != null; args = reader.next()) {
        Command command = commands.find(args);
        if (command != null && command.is(Flag.WRITE)) {
          List<ByteString> written = keysOf(command, args);
          keys.addAll(written);
          everything |= written.isEmpty();
        }
      }
    } catch (IOException | OutOfMemoryError e) {
      everything = true;
    }
  }

  private static List<ByteString> keysOf(Command command, byte[][] args) {
    List<KeySpec.Use> uses = command.findKeys(args);
    return uses == null
        ? List.of()
        : uses.stream().map(use -> new ByteString(args[use.position()])).toList();
  }

  /** Whether a command that only reads could show a write that a restart would lose. */
  boolean couldShow(Call call) {
    Command command = call.command();
    if (everything) {
      return command.is(Flag.READONLY) || command.group().equals("scripting");
    }
    if (!command.is(Flag.READONLY) || command.is(Flag.RUNS_COMMANDS) || keys.isEmpty()) {
      return false;
    }
    List<ByteString> read = keysOf(command, call.args());
    return read.isEmpty()
        || command.name().equals("sort_ro")
        || read.stream().anyMatch(keys::contains);
  }

  CommandException refusal() {
    return new CommandException("MISCONF Errors writing to the AOF file: " + reason);
  }
}
