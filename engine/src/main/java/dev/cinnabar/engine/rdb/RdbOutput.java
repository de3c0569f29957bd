package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.text.ByteSink;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the format's numbers and strings through a buffer, and keeps the checksum. Values lend
 * their elements to callbacks, so a failed write is an {@link UncheckedIOException} here.
 */
final class RdbOutput implements ByteSink {
  private static final int MAX_INTEGER_DIGITS = 11;
  private static final int COMPRESS_FROM = 21;
  private static final int MIN_SAVING = 4;
  private static final int MAX_PIECE = 1 << 20;

  private final OutputStream target;
  private final boolean compressing;
  private final byte[] buffer;
  private int position;
  private long checksum;
  private @Nullable Lzf lzf;

  RdbOutput(OutputStream target, int bufferBytes, boolean compressing) {
    this.target = target;
    this.compressing = compressing;
    buffer = new byte[bufferBytes];
  }

  void oneByte(int value) {
    if (position == buffer.length) {
      drain();
    }
    buffer[position++] = (byte) value;
  }

  void littleEndian(long value, int width) {
    if (buffer.length - position < Long.BYTES) {
      drain();
    }
    Bytes.putLong(buffer, position, value);
    position += width;
  }

  void bigEndian(long value, int width) {
    littleEndian(Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * width)), width);
  }

  /** Any 64 bits, in the format's variable width. */
  void number(long value) {
    if (value >>> 6 == 0) {
      oneByte((int) value);
    } else if (value >>> 14 == 0) {
      bigEndian(Markers.NUMBER_14 << Byte.SIZE | value, Short.BYTES);
    } else {
      boolean narrow = value >>> Integer.SIZE == 0;
      oneByte(narrow ? Markers.NUMBER_32 : Markers.NUMBER_64);
      bigEndian(value, narrow ? Integer.BYTES : Long.BYTES);
    }
  }

  void aux(String name, byte[] value) {
    oneByte(Markers.AUX);
    string(Bytes.of(name));
    string(value);
  }

  void libraries(List<byte[]> sources) {
    for (byte[] source : sources) {
      oneByte(Markers.LIBRARY);
      string(source);
    }
  }

  void string(byte[] bytes) {
    accept(bytes, 0, bytes.length);
  }

  /** Writes a string in its shortest form. */
  @Override
  public void accept(byte[] array, int offset, int length) {
    long number = length <= MAX_INTEGER_DIGITS ? Longs.parse(array, offset, length) : Longs.INVALID;
    if (number == (int) number) {
      int log = number == (byte) number ? 0 : number == (short) number ? 1 : 2;
      oneByte(Markers.STRING_INT_8 + log);
      littleEndian(number, 1 << log);
    } else if (!compressing || length < COMPRESS_FROM || !compress(array, offset, length)) {
      number(length);
      raw(array, offset, length);
    }
  }

  private boolean compress(byte[] array, int offset, int length) {
    if (length > MAX_PIECE) {
      return compressInPieces(array, offset, length);
    }
    if (lzf == null || lzf.capacity() < length) {
      lzf = new Lzf(Math.min(2 * length, MAX_PIECE));
    }
    int stored = lzf.compress(array, offset, length);
    boolean worthwhile = beginCompressed(stored, length);
    if (worthwhile) {
      raw(lzf.output(), 0, stored);
    }
    return worthwhile;
  }

  /** The length comes first, so this compresses twice rather than hold a second huge array. */
  private boolean compressInPieces(byte[] array, int offset, int length) {
    long stored = compressPieces(array, offset, length, (piece, from, size) -> {});
    boolean worthwhile = beginCompressed(stored, length);
    if (worthwhile) {
      compressPieces(array, offset, length, this::raw);
    }
    return worthwhile;
  }

  private static long compressPieces(byte[] array, int offset, int length, ByteSink sink) {
    Lzf fresh = new Lzf(MAX_PIECE);
    long stored = 0;
    for (int done = 0; done < length; ) {
      int piece = length - done <= MAX_PIECE ? length - done : MAX_PIECE / 2;
      int size = fresh.compress(array, offset + done, piece);
      sink.accept(fresh.output(), 0, size);
      stored += size;
      done += piece;
    }
    return stored;
  }

  private boolean beginCompressed(long stored, int length) {
    if (stored > length - MIN_SAVING) {
      return false;
    }
    oneByte(Markers.STRING_LZF);
    number(stored);
    number(length);
    return true;
  }

  void raw(byte[] array, int offset, int length) {
    int done = 0;
    while (length - done > buffer.length - position) {
      int piece = buffer.length - position;
      System.arraycopy(array, offset + done, buffer, position, piece);
      position += piece;
      done += piece;
      drain();
    }
    System.arraycopy(array, offset + done, buffer, position, length - done);
    position += length - done;
  }

  /** Ends with the checksum of everything, or with the zero that stands for none. */
  void finish(boolean withChecksum) {
    littleEndian(withChecksum ? Crc64.update(checksum, buffer, 0, position) : 0, Long.BYTES);
    drain();
  }

  private void drain() {
    checksum = Crc64.update(checksum, buffer, 0, position);
    try {
      target.write(buffer, 0, position);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    position = 0;
  }
}
