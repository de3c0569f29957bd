package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.structure.Kind;
import org.jspecify.annotations.Nullable;

/** The forms in which a value is stored, each with the byte that announces it. */
enum Encoding {
  STRING(0, Kind.STRING, Packing.NONE),
  LIST(1, Kind.LIST, Packing.NONE),
  SET(2, Kind.SET, Packing.NONE),
  ZSET_TEXT_SCORES(3, Kind.ZSET, Packing.NONE),
  HASH(4, Kind.HASH, Packing.NONE),
  ZSET(5, Kind.ZSET, Packing.NONE),
  HASH_ZIPMAP(9, Kind.HASH, Packing.ZIPMAP),
  LIST_ZIPLIST(10, Kind.LIST, Packing.ZIPLIST),
  SET_INTSET(11, Kind.SET, Packing.INTSET),
  ZSET_ZIPLIST(12, Kind.ZSET, Packing.ZIPLIST),
  HASH_ZIPLIST(13, Kind.HASH, Packing.ZIPLIST),
  QUICKLIST_1(14, Kind.LIST, Packing.ZIPLIST),
  STREAM_1(15, Kind.STREAM, Packing.LISTPACK),
  HASH_LISTPACK(16, Kind.HASH, Packing.LISTPACK),
  ZSET_LISTPACK(17, Kind.ZSET, Packing.LISTPACK),
  QUICKLIST_2(18, Kind.LIST, Packing.LISTPACK),
  STREAM_2(19, Kind.STREAM, Packing.LISTPACK),
  SET_LISTPACK(20, Kind.SET, Packing.LISTPACK),
  STREAM_3(21, Kind.STREAM, Packing.LISTPACK),
  EXPIRING_HASH(24, Kind.HASH, Packing.NONE),
  EXPIRING_HASH_LISTPACK(25, Kind.HASH, Packing.LISTPACK);

  /** The form, if any, in which many elements share one string. */
  enum Packing {
    NONE,
    ZIPMAP,
    ZIPLIST,
    INTSET,
    LISTPACK
  }

  private static final @Nullable Encoding[] BY_CODE = new Encoding[256];

  static {
    for (Encoding encoding : values()) {
      BY_CODE[encoding.code] = encoding;
    }
  }

  final int code;
  final Kind kind;
  final Packing packing;

  Encoding(int code, Kind kind, Packing packing) {
    this.code = code;
    this.kind = kind;
    this.packing = packing;
  }

  /** The encoding that a byte, just read, announces. */
  static Encoding of(int code, RdbInput in) throws RdbException {
    Encoding encoding = BY_CODE[code];
    if (encoding == null) {
      throw in.damage("unknown value type " + code);
    }
    return encoding;
  }

  boolean isQuicklist() {
    return this == QUICKLIST_1 || this == QUICKLIST_2;
  }

  boolean hasFieldDeadlines() {
    return this == EXPIRING_HASH || this == EXPIRING_HASH_LISTPACK;
  }
}
