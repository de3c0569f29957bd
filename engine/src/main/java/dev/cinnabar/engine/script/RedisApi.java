package dev.cinnabar.engine.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.engine.dispatch.Version;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Doubles;
import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaError;
import dev.cinnabar.lua.LuaFunction;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The functions and constants of the {@code redis} table. */
final class RedisApi {
  private static final Logger LOG = LoggerFactory.getLogger("dev.cinnabar.engine.script");
  private static final List<String> LOG_LEVELS = List.of("DEBUG", "VERBOSE", "NOTICE", "WARNING");
  private static final int NOTICE = 2;
  private static final int WARNING = 3;
  private static final int MAX_LOGGED_BYTES = 1024;
  private static final List<String> REPLICATION_TARGETS = List.of("NONE", "AOF", "REPLICA", "ALL");
  private static final int REPLICATE_ALL = 3;

  /** The engine may keep a longer argument as a value, and later change it in place. */
  private static final int MAX_SHARED_BYTES = 1024;

  /** A command may be slow, so a few of them are enough to look at the clock. */
  private static final int STEPS_PER_COMMAND = 512;

  private RedisApi() {}

  /** What a library's top level has, besides {@code register_function}. */
  static LuaTable forLoading() {
    LuaTable redis = new LuaTable();
    redis.set("log", LuaFunction.of(RedisApi::log));
    for (int level = 0; level < LOG_LEVELS.size(); level++) {
      redis.set("LOG_" + LOG_LEVELS.get(level), Lua.number(level));
    }
    int version = 0;
    for (String part : Version.REDIS.split("\\.", -1)) {
      version = (version << Byte.SIZE) | Integer.parseInt(part);
    }
    redis.set("REDIS_VERSION", LuaString.of(Version.REDIS));
    redis.set("REDIS_VERSION_NUM", Lua.number(version));
    return redis;
  }

  static LuaTable forScripts(Dialect dialect, CommandBridge bridge, Sha1 sha1) {
    LuaTable redis = forLoading();
    redis.set("call", caller(bridge, true));
    redis.set("pcall", caller(bridge, false));
    redis.set("acl_check_cmd", LuaFunction.of(call -> bridge.isPermitted(arguments(call))));
    redis.set("sha1hex", LuaFunction.of(call -> sha1hex(call, sha1)));
    redis.define("setresp", call -> setResp(call, bridge));
    redis.define("error_reply", RedisApi::errorReply);
    redis.define("status_reply", RedisApi::statusReply);
    redis.define("set_repl", RedisApi::setReplication);
    for (int flags = 0; flags <= REPLICATE_ALL; flags++) {
      redis.set("REPL_" + REPLICATION_TARGETS.get(flags), Lua.number(flags));
    }
    redis.set("REPL_SLAVE", redis.get("REPL_REPLICA"));
    if (dialect == Dialect.EVAL) {
      redis.define("replicate_commands", call -> true);
      // As in Redis when no debugger is attached.
      redis.define("breakpoint", call -> false);
      redis.define("debug", call -> Lua.NOTHING);
    }
    return redis;
  }

  private static LuaFunction caller(CommandBridge bridge, boolean raises) {
    return LuaFunction.of(call -> command(call, bridge, raises));
  }

  private static @Nullable Object command(Call call, CommandBridge bridge, boolean raises) {
    call.work(STEPS_PER_COMMAND);
    byte[][] args;
    try {
      args = arguments(call);
    } catch (LuaError error) {
      if (raises) {
        throw error;
      }
      call.charge(LuaTable.sizeOf(0, 2));
      return error.value();
    }
    LuaWriter writer = bridge.execute(args);
    Object reply = writer.take();
    call.charge(writer.allocated());
    if (raises && writer.failed()) {
      throw new LuaError(reply);
    }
    return reply;
  }

  private static byte[][] arguments(Call call) {
    if (call.count() == 0) {
      throw ReplyTables.raise("Please specify at least one argument for this redis lib call");
    }
    byte[][] args = new byte[call.count()][];
    for (int i = 0; i < args.length; i++) {
      Object value = call.get(i + 1);
      if (value instanceof LuaString text) {
        args[i] = text.length() > MAX_SHARED_BYTES ? copy(call, text) : text.bytes();
      } else if (value instanceof Double number) {
        // Adding zero turns -0 into 0.
        args[i] = Doubles.format(number + 0.0);
      } else {
        throw ReplyTables.raise("Lua redis lib command arguments must be strings or integers");
      }
    }
    return args;
  }

  private static byte[] copy(Call call, LuaString text) {
    call.charge(text.length());
    return text.bytes().clone();
  }

  private static Object errorReply(Call call) {
    if (call.count() != 1 || !(call.get(1) instanceof LuaString message)) {
      return misused(call);
    }
    call.charge(LuaTable.sizeOf(0, 1) + LuaString.OVERHEAD + 3L * message.length());
    String text = message.asInC();
    return ReplyTables.error(text.startsWith("-") ? text.substring(1) : text);
  }

  private static Object statusReply(Call call) {
    if (call.count() != 1 || !(call.get(1) instanceof LuaString status)) {
      return misused(call);
    }
    call.charge(LuaTable.sizeOf(0, 1));
    return ReplyTables.of(ReplyTables.OK, status);
  }

  private static Object misused(Call call) {
    call.charge(LuaTable.sizeOf(0, 2));
    return ReplyTables.error("ERR wrong number or type of arguments");
  }

  private static Object sha1hex(Call call, Sha1 sha1) {
    if (call.count() != 1) {
      throw ReplyTables.raise("wrong number of arguments");
    }
    LuaString text = Lua.toText(call.get(1));
    byte[] bytes = text == null ? Bytes.EMPTY : text.bytes();
    call.work(bytes.length);
    call.charge(LuaString.OVERHEAD + Sha1.HEX_LENGTH);
    return LuaString.wrap(sha1.of(bytes));
  }

  private static Object setResp(Call call, CommandBridge bridge) {
    int version = onlyNumber(call, "setresp");
    if (version != 2 && version != 3) {
      throw ReplyTables.raise("RESP version must be 2 or 3.");
    }
    bridge.setResp3(version == 3);
    return Lua.NOTHING;
  }

  /**
   * Checks its argument and changes nothing. There is no replica, and a write that was kept out of
   * the log would be acknowledged and then lost.
   */
  private static Object setReplication(Call call) {
    if ((onlyNumber(call, "set_repl") & ~REPLICATE_ALL) != 0) {
      throw ReplyTables.raise(
          "Invalid replication flags. Use REPL_AOF, REPL_REPLICA, REPL_ALL or REPL_NONE.");
    }
    return Lua.NOTHING;
  }

  private static int onlyNumber(Call call, String function) {
    if (call.count() != 1) {
      throw ReplyTables.raise("redis." + function + "() requires one argument.");
    }
    Double number = Lua.toNumber(call.get(1));
    return number == null ? 0 : number.intValue();
  }

  private static Object log(Call call) {
    if (call.count() < 2) {
      throw ReplyTables.raise("redis.log() requires two arguments or more.");
    }
    Double level = Lua.toNumber(call.get(1));
    if (level == null) {
      throw ReplyTables.raise("First argument must be a number (log level).");
    }
    if (level.intValue() < 0 || level.intValue() > WARNING) {
      throw ReplyTables.raise("Invalid log level.");
    }
    call.work(STEPS_PER_COMMAND);
    switch (level.intValue()) {
      case WARNING -> LOG.warn("{}", logMessage(call));
      case NOTICE -> LOG.info("{}", logMessage(call));
      default -> LOG.debug("{}", logMessage(call));
    }
    return Lua.NOTHING;
  }

  /** One line without control characters, so that a script cannot forge entries in the log. */
  private static String logMessage(Call call) {
    StringBuilder message = new StringBuilder();
    for (int i = 2; i <= call.count() && message.length() < MAX_LOGGED_BYTES; i++) {
      LuaString part = Lua.toText(call.get(i));
      if (part != null) {
        int length = Math.min(part.length(), MAX_LOGGED_BYTES - message.length());
        message.append(i > 2 ? " " : "").append(new String(part.bytes(), 0, length, UTF_8));
      }
    }
    return message.toString().replaceAll("\\p{Cc}", " ");
  }
}
