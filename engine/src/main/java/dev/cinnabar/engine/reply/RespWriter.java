package dev.cinnabar.engine.reply;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Doubles;
import dev.cinnabar.engine.text.Longs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Writes replies as RESP2 or RESP3, in chunks that grow. An idle writer holds no buffer. */
public final class RespWriter extends Reply {
  private static final byte[] OK = Bytes.of("+OK\r\n");
  private static final byte[] NULL = Bytes.of("_\r\n");
  private static final byte[] NULL_STRING = Bytes.of("$-1\r\n");
  private static final byte[] NULL_ARRAY = Bytes.of("*-1\r\n");

  private static final int HEADER_ROOM = Longs.MAX_LENGTH + 3;

  /** A string up to this length is never cut between chunks, which spares it two checks. */
  private static final int SHORT_STRING = 999;

  /** Short strings and headers are copied in whole words, which may reach past their end. */
  private static final int WORDS = 2 * Long.BYTES;

  private static final int SHORT_FRAMING = "$999\r\n\r\n".length() + WORDS;

  /** Each small number with a line end, after a byte for the type. */
  private static final long[] HEADERS =
      LongStream.rangeClosed(0, SHORT_STRING).map(RespWriter::packHeader).toArray();

  private static final int EMPTY_STRING_HEADER = Bytes.getInt(Bytes.of("$0\r\n"), 0);

  private static final long EXACT_WHOLES = 1L << 53;
  private static final int MIN_CHUNK = 64;
  private static final int LARGE = 64 * 1024;

  /** Less than this is not worth the budget's atomic update. */
  private static final int CHARGE_FROM = 4 * 1024;

  private final HeapBudget budget;
  private List<Output.Chunk> full = new ArrayList<>();
  private long fullBytes;
  private byte[] chunk = Bytes.EMPTY;
  private int at;
  private long charged;
  private int firstChunkSize = MIN_CHUNK;
  private final byte[] digits = new byte[Doubles.MAX_LENGTH];

  public RespWriter(HeapBudget budget) {
    this.budget = budget;
  }

  /** Hands over all that has been written. */
  public Output take() {
    long size = mark();
    List<Output.Chunk> chunks;
    if (full.isEmpty()) {
      chunks = List.of(new Output.Chunk(chunk, at));
    } else {
      retireChunk();
      chunks = full;
      full = new ArrayList<>();
    }
    Output output = new Output(chunks, size, budget, charged);
    firstChunkSize = (int) Math.min(SpareChunks.SIZE, size + size / 8 + MIN_CHUNK);
    chunk = Bytes.EMPTY;
    at = 0;
    fullBytes = 0;
    charged = 0;
    return output;
  }

  @Override
  public boolean isLarge() {
    return fullBytes >= LARGE;
  }

  /** The number of bytes written since the last {@link #take}. */
  @Override
  public long mark() {
    return fullBytes + at;
  }

  @Override
  public void rollBack(long mark) {
    while (mark < fullBytes) {
      long refund = Math.min(charged, chunk.length);
      budget.release(refund);
      charged -= refund;
      Output.Chunk last = full.remove(full.size() - 1);
      chunk = last.array();
      fullBytes -= last.length();
    }
    at = (int) (mark - fullBytes);
  }

  @Override
  public void ok() {
    raw(OK);
  }

  @Override
  public void status(String text) {
    line('+', Bytes.of(text));
  }

  @Override
  public void error(String text) {
    line('-', Bytes.of(text));
  }

  @Override
  public void integer(long value) {
    header(':', value);
  }

  @Override
  public void bulk(byte[] array, int offset, int length) {
    if (length > SHORT_STRING) {
      header('$', length);
      raw(array, offset, length);
      endLine();
      return;
    }
    ensure(length + SHORT_FRAMING);
    byte[] bytes = chunk;
    int start = writeHeader('$', length, bytes, at);
    if (length <= WORDS && array.length - offset >= WORDS) {
      Bytes.putLong(bytes, start, Bytes.getLong(array, offset));
      Bytes.putLong(bytes, start + Long.BYTES, Bytes.getLong(array, offset + Long.BYTES));
    } else {
      System.arraycopy(array, offset, bytes, start, length);
    }
    at = writeLineEnd(bytes, start + length);
  }

  @Override
  public void nil() {
    raw(isResp3() ? NULL : NULL_STRING);
  }

  @Override
  public void nilArray() {
    raw(isResp3() ? NULL : NULL_ARRAY);
  }

  @Override
  public void real(double value) {
    long whole = (long) value;
    if (whole <= 0 || whole >= EXACT_WHOLES || whole != value) {
      number(',', digits, Doubles.write(value, digits, 0));
    } else if (isResp3()) {
      header(',', whole);
    } else {
      wholeAsString(whole);
    }
  }

  /** Most scores are whole, and can be printed in place. */
  private void wholeAsString(long whole) {
    ensure(2 * HEADER_ROOM);
    byte[] bytes = chunk;
    if (whole < Longs.EIGHT_DIGITS) {
      long text = Longs.asWord((int) whole);
      int length = Long.BYTES - (Long.numberOfLeadingZeros(text) >>> 3);
      int start = at + Integer.BYTES;
      Bytes.putInt(bytes, at, EMPTY_STRING_HEADER + (length << Byte.SIZE));
      Bytes.putLong(bytes, start, text);
      at = writeLineEnd(bytes, start + length);
    } else {
      int start = writeHeader('$', Longs.length(whole), bytes, at);
      at = writeLineEnd(bytes, Longs.write(whole, bytes, start));
    }
  }

  @Override
  public void real(byte[] printed) {
    number(',', printed, printed.length);
  }

  @Override
  public void bigNumber(byte[] digits) {
    number('(', withoutLineBreaks(digits), digits.length);
  }

  private void number(char resp3Type, byte[] text, int length) {
    if (isResp3()) {
      type(resp3Type);
      raw(text, 0, length);
      endLine();
    } else {
      bulk(text, 0, length);
    }
  }

  @Override
  public void bool(boolean value) {
    if (isResp3()) {
      line('#', Bytes.of(value ? "t" : "f"));
    } else {
      flag(value);
    }
  }

  @Override
  public void verbatim(String format, byte[] text) {
    if (isResp3()) {
      header('=', format.length() + 1L + text.length);
      raw(Bytes.of(format + ":"));
      raw(text);
      endLine();
    } else {
      bulk(text);
    }
  }

  @Override
  public void array(int count) {
    header('*', count);
  }

  @Override
  public void map(int pairs) {
    header(isResp3() ? '%' : '*', isResp3() ? pairs : 2L * pairs);
  }

  @Override
  public void set(int count) {
    header(isResp3() ? '~' : '*', count);
  }

  @Override
  public void push(int count) {
    header(isResp3() ? '>' : '*', count);
  }

  private void header(char type, long number) {
    ensure(HEADER_ROOM);
    at = writeHeader(type, number, chunk, at);
  }

  private static int writeHeader(char type, long number, byte[] bytes, int offset) {
    if (number >= 0 && number <= SHORT_STRING) {
      Bytes.putLong(bytes, offset, HEADERS[(int) number] | type);
      // Worked out without a branch or a load, since all that follows waits for it.
      return offset
          + "$0\r\n".length()
          + ((9 - (int) number) >>> 31)
          + ((99 - (int) number) >>> 31);
    }
    bytes[offset] = (byte) type;
    return writeLineEnd(bytes, Longs.write(number, bytes, offset + 1));
  }

  private static long packHeader(long number) {
    byte[] bytes = new byte[Long.BYTES];
    writeLineEnd(bytes, Longs.write(number, bytes, 1));
    return Bytes.getLong(bytes, 0);
  }

  private static int writeLineEnd(byte[] bytes, int offset) {
    Bytes.putShort(bytes, offset, (short) ('\r' | '\n' << Byte.SIZE));
    return offset + 2;
  }

  private void line(char type, byte[] text) {
    type(type);
    raw(withoutLineBreaks(text));
    endLine();
  }

  /** A client's text in a line could otherwise end it and forge the next reply. */
  private static byte[] withoutLineBreaks(byte[] text) {
    byte[] line = text.clone();
    for (int i = 0; i < line.length; i++) {
      if (line[i] == '\r' || line[i] == '\n') {
        line[i] = ' ';
      }
    }
    return line;
  }

  private void type(char type) {
    ensure(1);
    chunk[at++] = (byte) type;
  }

  private void endLine() {
    ensure(2);
    at = writeLineEnd(chunk, at);
  }

  private void raw(byte[] bytes) {
    raw(bytes, 0, bytes.length);
  }

  private void raw(byte[] array, int offset, int length) {
    int done = 0;
    while (length - done > chunk.length - at) {
      int part = chunk.length - at;
      System.arraycopy(array, offset + done, chunk, at, part);
      at += part;
      done += part;
      startChunk(length - done);
    }
    System.arraycopy(array, offset + done, chunk, at, length - done);
    at += length - done;
  }

  private void ensure(int room) {
    if (chunk.length - at < room) {
      startChunk(room);
    }
  }

  private void startChunk(int wanted) {
    long suggested = Math.max(Math.max(firstChunkSize, mark()), wanted + (long) HEADER_ROOM);
    boolean fullSize = suggested >= CHARGE_FROM;
    if (fullSize) {
      if (!mustFinish() && Math.max(mark(), wanted) >= LARGE) {
        budget.require(Math.max(LARGE, wanted));
      }
      budget.charge(SpareChunks.SIZE);
      charged += SpareChunks.SIZE;
    }
    retireChunk();
    chunk = fullSize ? SpareChunks.take() : new byte[(int) suggested];
  }

  private void retireChunk() {
    if (at > 0) {
      full.add(new Output.Chunk(chunk, at));
      fullBytes += at;
      at = 0;
    }
  }
}
