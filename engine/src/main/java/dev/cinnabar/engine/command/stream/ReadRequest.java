package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.stream.StreamValue;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/** The arguments of {@code XREAD} or {@code XREADGROUP}. */
final class ReadRequest {
  long limit = StreamValue.UNLIMITED;
  boolean blocks;
  long deadline;
  boolean noAck;
  byte[] group = Bytes.EMPTY;
  byte[] consumer = Bytes.EMPTY;
  final List<byte[]> keys;

  private final Call call;
  private final boolean forGroup;
  private boolean hasGroup;

  ReadRequest(Call call, boolean forGroup) {
    this.call = call;
    this.forGroup = forGroup;
    while (!call.take("STREAMS", 1)) {
      readOption();
    }
    if (call.remaining() % 2 != 0) {
      throw Errors.error(
          "Unbalanced '%s' list of streams: for each stream key an ID or '%s' must be specified."
              .formatted(call.command().name(), forGroup ? ">" : "$"));
    }
    if (forGroup && !hasGroup) {
      throw Errors.error("Missing GROUP option for XREADGROUP");
    }
    keys = call.next(call.remaining() / 2);
  }

  private void readOption() {
    if (call.take("BLOCK", 1)) {
      deadline = call.nextTimeoutMillis();
      blocks = true;
    } else if (call.take("COUNT", 1)) {
      long count = call.nextLong();
      limit = count > 0 ? count : StreamValue.UNLIMITED;
    } else if (call.take("GROUP", 2)) {
      requireForGroup("GROUP");
      group = call.next();
      consumer = call.next();
      hasGroup = true;
    } else if (call.take("NOACK")) {
      requireForGroup("NOACK");
      noAck = true;
    } else {
      throw Errors.syntax();
    }
  }

  private void requireForGroup(String option) {
    if (!forGroup) {
      throw Errors.error(
          "The " + option + " option is only supported by XREADGROUP. You called XREAD instead.");
    }
  }

  /** Where among the arguments the id for a key is. */
  int idPosition(int keyIndex) {
    return call.count() - keys.size() + keyIndex;
  }

  /** Goes by the options, since a group or a consumer may be named "streams". */
  static List<KeySpec.Use> findKeys(byte[][] args) {
    int at = 1;
    while (at < args.length && !Bytes.isWord(args[at], "STREAMS")) {
      at += Bytes.isWord(args[at], "GROUP") ? 3 : Bytes.isWord(args[at], "NOACK") ? 1 : 2;
    }
    int rest = args.length - at - 1;
    List<KeySpec.Use> uses = new ArrayList<>();
    for (int i = 0; rest % 2 == 0 && i < rest / 2; i++) {
      uses.add(KeySpec.Use.of(at + 1 + i, "RO access"));
    }
    return uses;
  }
}
