package dev.cinnabar.engine.reply;

import dev.cinnabar.engine.text.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a handler writes its answer: RESP bytes, Java values or Lua values. The handler writes
 * RESP3's types, and the writer turns them into RESP2's if that is what the caller speaks. An
 * aggregate is a header followed by that many elements. Arrays are only lent, and strings hold one
 * char per byte.
 *
 * <p>A reply that outgrows the heap's budget fails with an {@code OOM} error, unless its command is
 * a write: then it is finished, since nothing is undone.
 */
public abstract class Reply {
  private boolean resp3;
  private boolean mustFinish;

  public final boolean isResp3() {
    return resp3;
  }

  public final void setResp3(boolean resp3) {
    this.resp3 = resp3;
  }

  /** Whether the reply is written even if it does not fit the budget. */
  public final boolean mustFinish() {
    return mustFinish;
  }

  public final void setMustFinish(boolean mustFinish) {
    this.mustFinish = mustFinish;
  }

  public void ok() {
    status("OK");
  }

  public abstract void status(String text);

  /** An error, starting with its code. Handlers throw a {@code CommandException} instead. */
  public abstract void error(String text);

  public abstract void integer(long value);

  public abstract void bulk(byte[] array, int offset, int length);

  public final void bulk(byte[] bytes) {
    bulk(bytes, 0, bytes.length);
  }

  public final void bulk(String text) {
    bulk(Bytes.of(text));
  }

  public final void bulkOrNil(byte @Nullable [] bytes) {
    if (bytes == null) {
      nil();
    } else {
      bulk(bytes);
    }
  }

  /** An array of strings. */
  public final void bulks(List<byte[]> strings) {
    array(strings.size());
    for (byte[] string : strings) {
      bulk(string);
    }
  }

  /** 1 or 0 in both protocols, which is how most commands say yes or no. */
  public final void flag(boolean value) {
    integer(value ? 1 : 0);
  }

  /** A missing string. */
  public abstract void nil();

  /** A missing array, which RESP2 spells differently. */
  public abstract void nilArray();

  /** A double; a string in RESP2. */
  public abstract void real(double value);

  /** A double that the caller has printed its own way. */
  public abstract void real(byte[] printed);

  /** A boolean; 1 or 0 in RESP2. */
  public abstract void bool(boolean value);

  public abstract void bigNumber(byte[] digits);

  /** Text for people to read, in a format of three letters such as {@code txt}. */
  public abstract void verbatim(String format, byte[] text);

  public abstract void array(int count);

  /** Keys and values in turn; a flat array in RESP2. */
  public abstract void map(int pairs);

  public abstract void set(int count);

  /** A message that answers no command; an array in RESP2. */
  public abstract void push(int count);

  /** A list of pairs, each begun with {@link #pair}: nested in RESP3, flat in RESP2. */
  public final void pairs(int count) {
    array(resp3 ? count : 2 * count);
  }

  public final void pair() {
    if (resp3) {
      array(2);
    }
  }

  /** Whether enough is waiting to be taken that it matters to the heap. */
  public abstract boolean isLarge();

  /** The present position, for {@link #rollBack}. */
  public abstract long mark();

  /** Forgets all that was written since a mark, so that an error can take its place. */
  public abstract void rollBack(long mark);
}
