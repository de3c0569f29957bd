package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.LuaTable;

/** One run of {@code cjson.decode}. */
final class JsonDecoder {
  private final Call call;
  private final int maxDepth;
  private final JsonScanner scanner;

  JsonDecoder(Call call, JsonLibrary settings) {
    this.call = call;
    maxDepth = settings.decodeDepth;
    byte[] text = call.string(1).bytes();
    if (text.length >= 2 && (text[0] == 0 || text[1] == 0)) {
      throw call.error("JSON parser does not support UTF-16 or UTF-32");
    }
    call.work(text.length >> 2);
    scanner = new JsonScanner(call, text, settings.decodesInvalidNumbers());
  }

  Object decode() {
    Object value = value(scanner.next(), 1);
    expect(scanner.next(), JsonScanner.Token.T_END, "the end");
    return value;
  }

  private Object value(JsonScanner.Token token, int depth) {
    return switch (token) {
      case T_STRING, T_NUMBER, T_BOOLEAN, T_NULL -> scanner.value();
      case T_OBJ_BEGIN -> object(depth);
      case T_ARR_BEGIN -> array(depth);
      default -> throw scanner.unexpected(token, "value");
    };
  }

  private LuaTable object(int depth) {
    LuaTable table = newTable(depth);
    JsonScanner.Token token = scanner.next();
    if (token == JsonScanner.Token.T_OBJ_END) {
      return table;
    }
    while (true) {
      expect(token, JsonScanner.Token.T_STRING, "object key string");
      Object key = scanner.value();
      expect(scanner.next(), JsonScanner.Token.T_COLON, "colon");
      call.rawSet(table, key, value(scanner.next(), depth + 1));
      if (isClosed(JsonScanner.Token.T_OBJ_END, "comma or object end")) {
        return table;
      }
      token = scanner.next();
    }
  }

  private LuaTable array(int depth) {
    LuaTable table = newTable(depth);
    JsonScanner.Token token = scanner.next();
    if (token == JsonScanner.Token.T_ARR_END) {
      return table;
    }
    for (int position = 1; ; position++) {
      call.rawSet(table, position, value(token, depth + 1));
      if (isClosed(JsonScanner.Token.T_ARR_END, "comma or array end")) {
        return table;
      }
      token = scanner.next();
    }
  }

  private boolean isClosed(JsonScanner.Token closer, String expected) {
    JsonScanner.Token token = scanner.next();
    if (token != closer) {
      expect(token, JsonScanner.Token.T_COMMA, expected);
    }
    return token == closer;
  }

  private LuaTable newTable(int depth) {
    if (depth > maxDepth) {
      throw call.error(
          "Found too many nested data structures ("
              + depth
              + ") at character "
              + scanner.character());
    }
    call.charge(LuaTable.OVERHEAD);
    return new LuaTable();
  }

  private void expect(JsonScanner.Token found, JsonScanner.Token wanted, String description) {
    if (found != wanted) {
      throw scanner.unexpected(found, description);
    }
  }
}
