package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;
import dev.cinnabar.lua.Userdata;

/** The table {@code cjson}, and the settings that its functions share. */
final class JsonLibrary {
  private static final String OFF = "off";
  private static final String ON = "on";
  private static final String NULL = "null";

  private String convertSparse = OFF;
  private String keepBuffer = ON;
  private String encodeInvalid = OFF;
  private String decodeInvalid = ON;
  int sparseRatio = 2;
  int sparseSafe = 10;
  int encodeDepth = 1000;
  int decodeDepth = 1000;
  int precision = 14;

  private JsonLibrary() {}

  static LuaTable create() {
    return new JsonLibrary().table();
  }

  boolean convertsSparseArrays() {
    return convertSparse.equals(ON);
  }

  boolean refusesToEncodeInvalidNumbers() {
    return encodeInvalid.equals(OFF);
  }

  boolean encodesInvalidNumbersAsNull() {
    return encodeInvalid.equals(NULL);
  }

  boolean decodesInvalidNumbers() {
    return decodeInvalid.equals(ON);
  }

  private LuaTable table() {
    LuaTable library = new LuaTable(0, 13);
    library.set("_NAME", LuaString.of("cjson"));
    library.set("_VERSION", LuaString.of("2.1.0"));
    library.set("null", Userdata.NULL);
    library.define("new", JsonLibrary::another);
    library.define("encode", call -> new JsonEncoder(single(call), this).encode());
    library.define("decode", call -> new JsonDecoder(single(call), this).decode());
    library.define("encode_sparse_array", this::sparseArrays);
    library.define("encode_max_depth", this::encodeDepth);
    library.define("decode_max_depth", this::decodeDepth);
    library.define("encode_number_precision", this::precision);
    library.define("encode_keep_buffer", this::keepBuffer);
    library.define("encode_invalid_numbers", this::encodeInvalid);
    library.define("decode_invalid_numbers", this::decodeInvalid);
    return library;
  }

  private static Object another(Call call) {
    call.charge(2048);
    return create();
  }

  private Object encodeDepth(Call call) {
    encodeDepth = positive(call, Integer.MAX_VALUE, encodeDepth);
    return Lua.number(encodeDepth);
  }

  private Object decodeDepth(Call call) {
    decodeDepth = positive(call, Integer.MAX_VALUE, decodeDepth);
    return Lua.number(decodeDepth);
  }

  private Object precision(Call call) {
    precision = positive(call, 14, precision);
    return Lua.number(precision);
  }

  private Object keepBuffer(Call call) {
    keepBuffer = choice(atMost(call, 1), keepBuffer, OFF, ON);
    return shown(keepBuffer);
  }

  private Object encodeInvalid(Call call) {
    encodeInvalid = choice(atMost(call, 1), encodeInvalid, OFF, ON, NULL);
    return shown(encodeInvalid);
  }

  private Object decodeInvalid(Call call) {
    decodeInvalid = choice(atMost(call, 1), decodeInvalid, OFF, ON);
    return shown(decodeInvalid);
  }

  private Object sparseArrays(Call call) {
    convertSparse = choice(atMost(call, 3), convertSparse, OFF, ON);
    sparseRatio = integer(call, 2, 0, Integer.MAX_VALUE, sparseRatio);
    sparseSafe = integer(call, 3, 0, Integer.MAX_VALUE, sparseSafe);
    return new Object[] {shown(convertSparse), Lua.number(sparseRatio), Lua.number(sparseSafe)};
  }

  private static Call single(Call call) {
    if (call.count() != 1) {
      throw call.badArgument(1, "expected 1 argument");
    }
    return call;
  }

  private static Call atMost(Call call, int count) {
    if (call.count() > count) {
      throw call.badArgument(count + 1, "found too many arguments");
    }
    return call;
  }

  private static int positive(Call call, int highest, int current) {
    return integer(atMost(call, 1), 1, 1, highest, current);
  }

  private static int integer(Call call, int position, int lowest, int highest, int current) {
    int value = call.integer(position, current);
    if (value < lowest || value > highest) {
      // Redis blames the first argument, whichever it was.
      throw call.badArgument(1, "expected integer between " + lowest + " and " + highest);
    }
    return value;
  }

  private static String choice(Call call, String current, String... choices) {
    if (call.get(1) instanceof Boolean flag) {
      return flag ? ON : OFF;
    }
    return call.get(1) == null ? current : call.option(1, choices);
  }

  private static Object shown(String choice) {
    return choice.equals(NULL) ? LuaString.of(NULL) : choice.equals(ON);
  }
}
