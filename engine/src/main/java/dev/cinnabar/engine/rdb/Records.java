package dev.cinnabar.engine.rdb;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.text.Bytes;
import java.io.IOException;

/** The frame of an RDB: its header, what stands between the keys, and its checksum. */
final class Records {
  /** Reads the parts that have a size, and must read each to its end. */
  interface Contents {
    /** The input is at the key, which its value follows. */
    void readKey(int database, Encoding encoding, long deadline, Usage usage) throws IOException;

    /** The input is at the library's source. */
    void readLibrary() throws IOException;
  }

  private static final int HEADER_BYTES = 9;
  private static final int FIRST_VERSION_WITH_CHECKSUM = 5;
  private static final String MODULE_ALPHABET =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

  private final RdbInput in;
  private final Contents contents;
  private int database;
  private long deadline = NO_DEADLINE;
  private Usage usage = Usage.UNKNOWN;

  private Records(RdbInput in, Contents contents) {
    this.in = in;
    this.contents = contents;
  }

  static void read(RdbInput in, Contents contents, boolean verify) throws IOException {
    int version = readVersion(in);
    Records records = new Records(in, contents);
    for (int marker = in.unsignedByte(); marker != Markers.END; marker = in.unsignedByte()) {
      in.beginRecord();
      records.readRecord(marker);
    }
    if (version >= FIRST_VERSION_WITH_CHECKSUM) {
      long actual = in.checksum();
      long stored = in.littleEndian(Long.BYTES);
      in.check(stored == actual || stored == 0 || !verify, "the checksum is wrong");
    }
  }

  private static int readVersion(RdbInput in) throws IOException {
    String header = Bytes.text(in.raw(HEADER_BYTES));
    if (header.matches("VALKEY\\d{3}")) {
      throw unknownVersion(header);
    }
    if (!header.matches(Markers.MAGIC + "\\d{4}")) {
      throw new RdbException("it is not an RDB, which starts with REDIS and a version", 0);
    }
    int version = Integer.parseInt(header.substring(Markers.MAGIC.length()));
    if (version < 1 || version > Markers.NEWEST_VERSION) {
      throw unknownVersion(Integer.toString(version));
    }
    return version;
  }

  private static RdbException unknownVersion(String version) {
    return new RdbException(
        "RDB version %s is unknown: Cinnabar reads up to %s, which Redis 7.4 writes"
            .formatted(version, Markers.NEWEST_VERSION),
        Markers.MAGIC.length());
  }

  private void readRecord(int marker) throws IOException {
    switch (marker) {
      case Markers.DEADLINE_MILLIS -> setDeadline(in.littleEndian(Long.BYTES));
      case Markers.DEADLINE_SECONDS -> setDeadline(1000L * in.signed(Integer.BYTES));
      case Markers.IDLE -> usage = new Usage(in.count(), usage.frequency());
      case Markers.FREQUENCY -> usage = new Usage(usage.idleSeconds(), in.unsignedByte());
      case Markers.DATABASE -> selectDatabase();
      case Markers.SIZES -> in.skipNumbers(2);
      case Markers.SLOT_INFO -> in.skipNumbers(3);
      case Markers.AUX -> {
        in.skipString();
        in.skipString();
      }
      case Markers.LIBRARY -> contents.readLibrary();
      case Markers.LIBRARY_PREVIEW ->
          throw in.damage("it has functions in the format of a Redis 7.0 release candidate");
      case Markers.MODULE_DATA -> throw moduleRefused();
      case Markers.MODULE_VALUE, Markers.MODULE_VALUE_PREVIEW -> {
        in.skipString();
        throw moduleRefused();
      }
      default -> {
        contents.readKey(database, Encoding.of(marker, in), deadline, usage);
        deadline = NO_DEADLINE;
        usage = Usage.UNKNOWN;
      }
    }
  }

  /** A time before 1970 must not read as no deadline. */
  private void setDeadline(long time) {
    deadline = Math.max(1, time);
  }

  private void selectDatabase() throws IOException {
    long index = in.count();
    in.check(index <= Integer.MAX_VALUE, "a database's number is too large");
    database = (int) index;
  }

  /** A module type's id is nine letters of six bits each, then its version. */
  private RdbException moduleRefused() throws IOException {
    long id = in.number();
    StringBuilder name = new StringBuilder();
    for (int letter = 1; letter <= 9; letter++) {
      name.append(MODULE_ALPHABET.charAt((int) (id >>> (Long.SIZE - 6 * letter)) & 63));
    }
    return in.damage("it has data of the module type '" + name + "', and Cinnabar has no modules");
  }
}
