package dev.cinnabar.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** A step with its keys and arguments, ready to run. Do not change the arrays that it was given. */
public final class Call {
  static final byte[][] NO_ARGS = {};

  private final Step step;
  private final Key[] keys;
  private final byte[][] args;
  private final boolean awaitsReplica;

  Call(Step step, Key[] keys, byte[][] args, boolean awaitsReplica) {
    step.requireFit(keys.length + args.length);
    this.step = step;
    this.keys = keys;
    this.args = args;
    this.awaitsReplica = awaitsReplica;
  }

  /**
   * This call with these arguments, each a {@code String} (sent as UTF-8), a {@code byte[]} or a
   * number. A step receives them all as strings.
   */
  public Call with(Object... args) {
    return new Call(step, keys, Command.encode(args), awaitsReplica);
  }

  public Call withAll(List<?> args) {
    return with(args.toArray());
  }

  /**
   * This call, answered only when a replica has the write, if the primary has one. If none confirms
   * within a quarter of the timeout, the outcome is unknown, as a failover would lose the write.
   */
  public Call awaitingReplica() {
    return new Call(step, keys, args, step.writes());
  }

  public Step step() {
    return step;
  }

  public int slot() {
    return keys[0].slot();
  }

  public boolean awaitsReplica() {
    return awaitsReplica;
  }

  public int keyCount() {
    return keys.length;
  }

  /** For backends: some leading words, then the keys, then the arguments. */
  public byte[][] after(byte[]... lead) {
    byte[][] words = new byte[lead.length + keys.length + args.length][];
    System.arraycopy(lead, 0, words, 0, lead.length);
    for (int i = 0; i < keys.length; i++) {
      words[lead.length + i] = keys[i].name().getBytes(UTF_8);
    }
    System.arraycopy(args, 0, words, lead.length + keys.length, args.length);
    return words;
  }

  /** For backends: the words of a step that is a plain command. */
  public byte[][] asCommand() {
    return after(step.words());
  }

  @Override
  public String toString() {
    return step + " on " + keys[0];
  }
}
