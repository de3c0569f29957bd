package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;

/** What {@code DUMP} gives and {@code RESTORE} takes: records, a version and a checksum. */
final class Payload extends ByteArrayOutputStream {
  static final int FOOTER_BYTES = Short.BYTES + Long.BYTES;
  private static final int BUFFER_BYTES = 512;
  private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

  private final Call call;

  private Payload(Call call) {
    this.call = call;
  }

  /** Answers the call with a payload. */
  static void reply(Call call, int version, Consumer<RdbOutput> records) {
    Payload payload = new Payload(call);
    boolean compressing = call.core().service(RdbSettings.class).compression().get();
    RdbOutput out = new RdbOutput(payload, BUFFER_BYTES, compressing);
    records.accept(out);
    writeFooter(out, version);
    call.reserve(2L * payload.count);
    call.reply().bulk(payload.buf, 0, payload.count);
  }

  static void writeFooter(RdbOutput out, int version) {
    out.littleEndian(version, Short.BYTES);
    out.finish(true);
  }

  static int versionOf(byte[] payload) {
    return Bytes.getInt(payload, payload.length - FOOTER_BYTES) & 0xffff;
  }

  /** The records of a payload whose footer is right. */
  static RdbInput open(Call call, byte[] payload) {
    int length = payload.length - FOOTER_BYTES;
    if (length < 0
        || versionOf(payload) > Markers.NEWEST_VERSION
        || Bytes.getLong(payload, length + Short.BYTES)
            != Crc64.update(0, payload, 0, length + Short.BYTES)) {
      throw Errors.error("DUMP payload version or checksum are wrong");
    }
    return new RdbInput(payload, length, call::reserve);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    if (length > MAX_BYTES - count) {
      throw Errors.error("the value is too large to dump: a payload holds at most 2 GB");
    }
    if (length > buf.length - count) {
      call.reserve(3L * buf.length);
    }
    super.write(bytes, offset, length);
  }
}
