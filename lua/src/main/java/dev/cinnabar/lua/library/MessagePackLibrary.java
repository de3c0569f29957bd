package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table {@code cmsgpack}. */
final class MessagePackLibrary {
  private MessagePackLibrary() {}

  static LuaTable create() {
    LuaTable library = new LuaTable(0, 8);
    library.set("_NAME", LuaString.of("cmsgpack"));
    library.set("_VERSION", LuaString.of("lua-cmsgpack 0.4.0"));
    library.define("pack", call -> new MessagePackEncoder(call).encode());
    library.define("unpack", call -> unpack(call, call.string(1).bytes(), 0, 0));
    library.define(
        "unpack_one", call -> unpack(call, call.string(1).bytes(), 1, call.integer(2, 0)));
    library.define(
        "unpack_limit",
        call -> unpack(call, call.string(1).bytes(), call.integer(2), call.integer(3, 0)));
    return library;
  }

  /** Without a limit or offset, all the values. Otherwise where to go on, or -1, and then those. */
  private static Object unpack(Call call, byte[] input, int limit, int offset) {
    if (offset < 0 || limit < 0) {
      // Redis shows the input's length in place of the limit.
      throw call.error(
          "Invalid request to unpack with offset of "
              + offset
              + " and limit of "
              + input.length
              + ".");
    } else if (offset > input.length) {
      throw call.error(
          "Start offset " + offset + " greater than input length " + input.length + ".");
    }
    boolean all = limit == 0 && offset == 0;
    MessagePackDecoder decoder = new MessagePackDecoder(call, input, offset);
    List<@Nullable Object> results = new ArrayList<>();
    while (decoder.position() < input.length && (all || results.size() < limit)) {
      if (!call.canReturn(results.size() + 1L)) {
        throw call.error(
            "stack overflow (too many return values at once; use unpack_one or unpack_limit instead.)");
      }
      results.add(decoder.next());
    }
    if (!all) {
      results.add(0, Lua.number(decoder.position() == input.length ? -1 : decoder.position()));
    }
    return results.toArray();
  }
}
