package dev.cinnabar.engine.script;

import dev.cinnabar.engine.text.ByteString;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.lua.LuaFunction;
import java.util.Set;

/**
 * A compiled script, or one function of a library.
 *
 * @param name the script's SHA-1, or the function's name
 * @param declaresFlags false for a script without a shebang, of which nothing is known in advance
 */
record Script(
    String name, Sandbox sandbox, LuaFunction body, Set<ScriptFlag> flags, boolean declaresFlags) {
  boolean is(ScriptFlag flag) {
    return flags.contains(flag);
  }

  /** A name as the key of a map that ignores letter case. */
  static ByteString keyOf(byte[] name) {
    for (byte character : name) {
      if (Bytes.lowerCase(character) != character) {
        return new ByteString(lowerCase(name));
      }
    }
    return new ByteString(name);
  }

  private static byte[] lowerCase(byte[] name) {
    byte[] lower = new byte[name.length];
    for (int i = 0; i < name.length; i++) {
      lower[i] = (byte) Bytes.lowerCase(name[i]);
    }
    return lower;
  }
}
