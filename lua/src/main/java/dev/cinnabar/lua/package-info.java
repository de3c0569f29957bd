/**
 * Lua 5.1, compiled to a tree of nodes. To embed it:
 *
 * <pre>{@code
 * LuaState lua = Libraries.newState(limits);          // dev.cinnabar.lua.library
 * lua.globals().set("greet", LuaFunction.of(call -> {
 *   LuaString name = call.string(1);                  // "bad argument #1 to 'greet' ..." if it is not
 *   call.charge(name.length());                       // before making anything of the script's size
 *   return LuaString.of("Hello, " + name);
 * }));
 * lua.freeze();                                       // scripts can no longer change shared tables
 *
 * LuaFunction script = lua.compile(source, "@user_script");      // once
 * try {
 *   Object result = lua.call(script);                            // many times
 * } catch (LuaError e) {
 *   report(e.value(), e.chunkName(), e.line());
 * }
 * }</pre>
 *
 * <p>A value is null (nil), a {@link Boolean}, a {@link Double} (no other kind of number), a {@link
 * dev.cinnabar.lua.LuaString}, a {@link dev.cinnabar.lua.LuaTable}, a {@link
 * dev.cinnabar.lua.LuaFunction}, a {@link dev.cinnabar.lua.Userdata} or a coroutine. A function
 * returns one value as itself, and none or several as an {@code Object[]}.
 *
 * <p>Scripts can catch only a {@link dev.cinnabar.lua.LuaError}. Any other exception from a host
 * function or from {@link dev.cinnabar.lua.Limits#poll} ends the script and reaches the caller of
 * {@link dev.cinnabar.lua.LuaState#call}: that is how to kill one.
 *
 * <p>A function keeps the globals table that its chunk was compiled with. To load code under one
 * set of globals and run it under another, compile it with a {@linkplain
 * dev.cinnabar.lua.LuaTable#copy copy} and change that table's entries between the two: the
 * read-only flag stops scripts, not the host.
 */
package dev.cinnabar.lua;
