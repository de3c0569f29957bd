package dev.cinnabar.engine.rdb;

/** The fixed bytes of the format, other than the {@link Encoding}s of values. */
final class Markers {
  static final String MAGIC = "REDIS";

  /** Redis 7.0's version, the first with functions. */
  static final int PLAIN_VERSION = 10;

  /** Redis 7.4's version, the first with deadlines on fields. */
  static final int NEWEST_VERSION = 12;

  static final int MODULE_VALUE_PREVIEW = 6;
  static final int MODULE_VALUE = 7;
  static final int SLOT_INFO = 0xf4;
  static final int LIBRARY = 0xf5;
  static final int LIBRARY_PREVIEW = 0xf6;
  static final int MODULE_DATA = 0xf7;
  static final int IDLE = 0xf8;
  static final int FREQUENCY = 0xf9;
  static final int AUX = 0xfa;
  static final int SIZES = 0xfb;
  static final int DEADLINE_MILLIS = 0xfc;
  static final int DEADLINE_SECONDS = 0xfd;
  static final int DATABASE = 0xfe;
  static final int END = 0xff;

  // The first byte of a number, or of a string in a special form.
  static final int NUMBER_14 = 0x40;
  static final int NUMBER_32 = 0x80;
  static final int NUMBER_64 = 0x81;
  static final int STRING_INT_8 = 0xc0;
  static final int STRING_INT_16 = 0xc1;
  static final int STRING_INT_32 = 0xc2;
  static final int STRING_LZF = 0xc3;

  // The flags of a stream's entry.
  static final int ENTRY_DELETED = 1;
  static final int ENTRY_SAME_FIELDS = 2;

  /**
   * Version 10 has no place for when a stream's consumers were last active. An auxiliary field of
   * this name, which Redis passes over, follows the stream with those times.
   */
  static final String ACTIVE_TIMES = "cinnabar-active-times";

  private Markers() {}
}
