package dev.cinnabar.engine.command.bitmap;

import static dev.cinnabar.engine.dispatch.KeySpec.key;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.string.Bitmap;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/** {@code BITFIELD} and {@code BITFIELD_RO}: a string as integers of any width at any position. */
final class BitFieldCommands {
  static final Event SET_BIT = Event.Group.STRING.event("setbit");

  private enum Action {
    GET,
    SET,
    INCRBY
  }

  private enum Overflow {
    WRAP,
    SAT,
    FAIL
  }

  private record Step(
      Action action, FieldType type, long position, long operand, Overflow overflow) {
    long read(Bitmap bitmap) {
      return type.wrap(bitmap.get(position, type.width()));
    }

    /**
     * Where an overflow saturates. As in Redis, an unsigned {@code SET} takes its operand as
     * unsigned, and a signed one goes by its distance from the maximum, even if that wraps.
     */
    long bound() {
      boolean upwards =
          action == Action.SET ? !type.signed() || type.max() - operand < 0 : operand > 0;
      return upwards ? type.max() : type.min();
    }
  }

  private final Call call;
  private final List<Step> steps = new ArrayList<>();
  private long lastWrittenBit = -1;
  private boolean written;
  private boolean altered;

  private BitFieldCommands(Call call) {
    this.call = call;
  }

  static void declare(CommandTable.Family family) {
    family
        .add(
            "bitfield",
            -2,
            "write denyoom",
            call -> new BitFieldCommands(call).run(true),
            key(1, "RW access update variable_flags"))
        .findKeysWith(BitFieldCommands::keyOfBitField);
    family.add(
        "bitfield_ro",
        -2,
        "readonly fast",
        call -> new BitFieldCommands(call).run(false),
        key(1, "RO access"));
  }

  /** The key is only read if the arguments are nothing but well-formed GETs and OVERFLOWs. */
  private static List<KeySpec.Use> keyOfBitField(byte[][] args) {
    int at = 2;
    while (at < args.length
        && (Bytes.isWord(args[at], "GET") || Bytes.isWord(args[at], "OVERFLOW"))) {
      at += Bytes.isWord(args[at], "GET") ? 3 : 2;
    }
    return List.of(KeySpec.Use.of(1, at == args.length ? "RO access" : "RW access update"));
  }

  private void run(boolean mayWrite) {
    byte[] key = call.next();
    readSteps();
    if (lastWrittenBit < 0) {
      StringValue string = call.db().read(key, StringValue.TYPE);
      applySteps(string == null ? StringValue.TYPE.create() : string);
    } else if (mayWrite) {
      edit(key);
    } else {
      throw Errors.error("BITFIELD_RO only supports the GET subcommand");
    }
  }

  private void readSteps() {
    Overflow overflow = Overflow.WRAP;
    while (call.hasNext()) {
      if (call.take("GET", 2)) {
        readStep(Action.GET, overflow);
      } else if (call.take("SET", 3)) {
        readStep(Action.SET, overflow);
      } else if (call.take("INCRBY", 3)) {
        readStep(Action.INCRBY, overflow);
      } else if (call.take("OVERFLOW", 1)) {
        overflow = readOverflow();
      } else {
        throw Errors.syntax();
      }
    }
  }

  private Overflow readOverflow() {
    for (Overflow overflow : Overflow.values()) {
      if (call.take(overflow.name())) {
        return overflow;
      }
    }
    throw Errors.error("Invalid OVERFLOW type specified");
  }

  private void readStep(Action action, Overflow overflow) {
    FieldType type = FieldType.parse(call.next());
    long position = Positions.nextOfField(call, type.width());
    long operand = 0;
    if (action != Action.GET) {
      operand = call.nextLong();
      lastWrittenBit = Math.max(lastWrittenBit, position + type.width() - 1);
    }
    steps.add(new Step(action, type, position, operand, overflow));
  }

  /** The string grows even for writes that then fail, but Redis tells no one of that alone. */
  private void edit(byte[] key) {
    StringValue string = call.db().editOrCreate(key, StringValue.TYPE);
    boolean grown = Positions.cover(call, string, lastWrittenBit);
    applySteps(string);
    if (altered || (grown && written)) {
      call.db().changed(key, SET_BIT);
    } else if (grown) {
      call.db().changedQuietly(key);
    }
  }

  private void applySteps(StringValue string) {
    Bitmap bitmap = new Bitmap(string);
    call.reply().array(steps.size());
    for (Step step : steps) {
      if (step.action() == Action.GET) {
        call.reply().integer(step.read(bitmap));
      } else {
        write(step, bitmap);
      }
    }
  }

  private void write(Step step, Bitmap bitmap) {
    FieldType type = step.type();
    long old = step.read(bitmap);
    long base = step.action() == Action.SET ? 0 : old;
    boolean overflows = type.overflows(base, step.operand());
    if (overflows && step.overflow() == Overflow.FAIL) {
      call.reply().nil();
      return;
    }
    boolean saturates = overflows && step.overflow() == Overflow.SAT;
    long value = saturates ? step.bound() : type.wrap(base + step.operand());
    bitmap.set(step.position(), type.width(), value);
    written = true;
    altered |= value != old;
    call.reply().integer(step.action() == Action.SET ? old : value);
  }
}
