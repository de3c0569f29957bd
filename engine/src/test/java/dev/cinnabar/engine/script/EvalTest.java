package dev.cinnabar.engine.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.Guard;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EvalTest {
  private static final String SHA_OF_RETURN_1 = "e0e1f9fabfc9d4800c877a703b823ac0578ff8db";

  private static void compare(Twins twins, String scripts) {
    scripts.lines().forEach(script -> twins.same("EVAL", script, 2, "k1", "k2", "a1", ""));
  }

  @InBothProtocols
  void resultsBecomeRepliesAsInRedis(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      compare(
          twins,
          """
          return
          return ...
          return 7.9, 2
          return {-7.9, 2^53, 'a\\0b', true, false, 1, nil, 2}
          redis.setresp(3) return {true, false}
          return {KEYS, ARGV, {{}}, function() end, cjson.null}
          return 1700000000123456 .. ''
          return {err = 'X y'}
          return {err = '-X y'}
          return {err = ''}
          return {err = '\\r\\na\\r\\nb\\r\\n\\0c'}
          return {1, {err = 'X y'}, {ok = 'fine'}, {err = 1}, {ok = 1}}
          return {ok = 'a\\nb\\0c'}
          return {ok = 'a', err = 'b'}
          return {{double = 1.5, 1}, {double = '1.5'}, {double = -1/0}, {double = 3}}
          return {{big_number = '12\\r\\n3'}, {big_number = 1}}
          return {verbatim_string = {format = 'markdown', string = 'a\\0b'}}
          return {verbatim_string = {format = 'm', string = 'a'}}
          return {verbatim_string = {format = 'm'}}
          return {map = {a = 1, b = {2}, [3] = false}, set = {b = 1}}
          return {set = {a = true, b = false}}
          return setmetatable({}, {__index = function() error('never') end})
          return _G
          """);
    }
  }

  @InBothProtocols
  void repliesBecomeLuaValuesAsInRedis(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run("SET s v\nRPUSH l a b\nHSET h f 1\nSADD t m\nZADD z 1.5 m");
      for (int seen = 2; seen <= 3; seen++) {
        for (String command :
            List.of(
                "'get', 's'",
                "'get', 'none'",
                "'mget', 's', 'none', 's'",
                "'set', 's', 'v'",
                "'type', 'l'",
                "'llen', 'l'",
                "'lrange', 'l', 0, -1",
                // Redis 7.0 lets no script call a blocking command.
                Twins.REDIS_IS_CURRENT ? "'blpop', 'none', 0" : "'lpop', 'none', 1",
                "'hgetall', 'h'",
                "'hgetall', 'none'",
                "'smembers', 't'",
                "'zscore', 'z', 'm'",
                "'zrange', 'z', 0, -1, 'withscores'",
                "'incr', 'l'")) {
          String start = "redis.setresp(%d) local r = redis.pcall(%s) ".formatted(seen, command);
          twins.same("EVAL", start + "return r", 0);
          twins.same("EVAL", start + "return {type(r), type(r) == 'table' and #r}", 0);
          twins.same("EVAL", start + "return cjson.encode({r})", 0);
        }
        twins.same("EVAL", "return redis.call('hgetall', 'h')[2]", 0);
      }
    }
  }

  @Test
  void errorsNameTheirScriptAndLineAsInRedis() {
    try (Twins twins = new Twins(2)) {
      compare(
          twins,
          """
          x x
          error()
          error(1)
          error(true)
          error('a', 0)
          error({err = 'X y'})
          error({err = 1})
          error({err = 'X y', source = 's', line = 5})
          error(redis.error_reply('x'))
          return nil + 1
          loadstring('error("x")')()
          coroutine.wrap(function() redis.call('nope') end)()
          return redis.call('nope')
          return redis.call('config', 'nope')
          return redis.call('config')
          return redis.call('get')
          return redis.call('multi')
          return redis.call('eval', 'return 1', 0)
          return redis.call('select', 99)
          return redis.call()
          return redis.call('get', nil)
          return redis.pcall()
          return redis.pcall({})
          return cjson.encode(redis.pcall('nope'))
          return cjson.encode({pcall(redis.call, 'select', 99)})
          return cjson.encode({pcall(error, {err = 1})})
          return cjson.encode({pcall(error, {})})
          return {xpcall(function() redis.call('select', 99) end, function(e) return type(e) end)}
          """);
    }
  }

  @Test
  void theRedisTableBehavesAsInRedis() {
    try (Twins twins = new Twins(2)) {
      compare(
          twins,
          """
          local t = {} for k in pairs(redis) do t[#t + 1] = k end table.sort(t) return t
          return {redis.LOG_DEBUG, redis.LOG_VERBOSE, redis.LOG_NOTICE, redis.LOG_WARNING}
          return {redis.REPL_NONE, redis.REPL_AOF, redis.REPL_SLAVE, redis.REPL_REPLICA}
          return {redis.error_reply('x').err, redis.error_reply('-x').err}
          return {redis.error_reply('-x y\\r\\n').err, redis.error_reply('--x  y\\0z').err}
          return {redis.error_reply('').err, redis.error_reply(' a').err}
          return {redis.error_reply(1), redis.error_reply(), redis.status_reply('a', 'b')}
          return redis.status_reply('A b')
          return {redis.sha1hex(''), redis.sha1hex({}), redis.sha1hex(1)}
          return redis.sha1hex()
          return redis.log(1)
          return {redis.log('0', {}, 'text')}
          return redis.setresp()
          return redis.setresp(4)
          return redis.set_repl(4)
          return {redis.set_repl(redis.REPL_ALL)}
          return {redis.replicate_commands(), redis.breakpoint(), redis.debug('a')}
          return redis.acl_check_cmd()
          return redis.acl_check_cmd('get', 'k')
          return redis.acl_check_cmd('nope')
          """);
      // Redis 7.0 words these differently.
      if (Twins.REDIS_IS_CURRENT) {
        compare(twins, "return redis.log(9, 'b')\nredis.log('a', 'b')\nreturn redis.set_repl()");
      }
    }
  }

  @Test
  void numbersReachCommandsWithAllTheirDigits() {
    try (Twins twins = new Twins(2)) {
      String echo = "return redis.call('echo', tonumber(ARGV[1]))";
      assertThat(twins.same("EVAL", echo, 0, "1700000000123456").text())
          .isEqualTo("1700000000123456");
      Random random = new Random(1);
      for (int i = 0; i < 200; i++) {
        twins.same("EVAL", echo, 0, random.nextGaussian() * Math.pow(10, random.nextInt(50) - 25));
        twins.same("EVAL", echo, 0, random.nextLong() >> random.nextInt(Long.SIZE));
      }
    }
  }

  @Test
  void globalsAndLibrariesAreReadOnly() {
    try (Twins twins = new Twins(2)) {
      compare(
          twins,
          """
          a = 1
          return a
          return _G[1]
          return _G[{}]
          redis.call = nil
          string.rep = nil
          rawset(_G, 'a', 1)
          setmetatable(_G, {})
          getmetatable(_G).__index = {}
          KEYS = 1
          KEYS[1] = 'mine' return KEYS
          return {io}
          return {require}
          return {debug}
          return {dofile}
          """);
      // Redis 7.0 has no os library.
      if (Twins.REDIS_IS_CURRENT) {
        compare(twins, "os.execute('true')");
      }
    }
  }

  @Test
  void shebangsAreReadAsInRedis() {
    try (Twins twins = new Twins(2)) {
      twins.same("EVAL", "#!lua", 0);
      for (String shebang :
          List.of(
              "#!",
              "#!LUA",
              "#!lua",
              "#!lua \"a",
              "#!lua name=a",
              "#!lua flags=",
              "#!lua flags=what",
              "#!lua flags=no-writes,",
              "#!lua flags=no-writes\r",
              "#!lua flags=allow-oom flags='no-cluster,allow-stale'")) {
        for (String command : List.of("EVAL", "EVAL_RO")) {
          twins.same(command, shebang + "\nreturn redis.call('set', 'k', 'v')", 0);
          twins.same(command, shebang + "\nreturn redis.call('get', 'k')", 0);
        }
      }
      twins.same("EVAL_RO", "return redis.call('del', 'k')", 0);
      twins.same("EVAL_RO", "return redis.call('publish', 'channel', 'm')", 0);
    }
  }

  @InBothProtocols
  void scriptsAreLoadedFoundAndFlushedAsInRedis(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run("SCRIPT FLUSH");
      twins.same("SCRIPT", "LOAD", "return 1");
      twins.same("SCRIPT", "LOAD", "x x");
      twins.run(
          """
          EVALSHA %1$s 0
          EVALSHA_RO %1$S 0
          EVALSHA %1$s x
          EVALSHA %1$s 1
          EVALSHA %1$s -1
          EVALSHA short x
          SCRIPT EXISTS %1$s %1$S short
          SCRIPT FLUSH x
          SCRIPT FLUSH SYNC x
          SCRIPT FLUSH ASYNC
          EVALSHA %1$s 0
          SCRIPT KILL
          SCRIPT DEBUG x
          SCRIPT DEBUG no
          """
              .formatted(SHA_OF_RETURN_1));
      assertThat(twins.ours().run("SCRIPT DEBUG YES")).startsWith("-ERR SCRIPT DEBUG is not");
    }
  }

  @Test
  void selectDoesNotOutliveItsScript() {
    try (Twins twins = new Twins(2)) {
      twins.run("SELECT 1\nSET k one\nMULTI");
      twins.same("EVAL", "redis.call('select', 2) return redis.call('set', 'k', 'two')", 0);
      twins.same("EVAL", "redis.call('select', 2) error('failed')", 0);
      twins.run("GET k\nEXEC\nGET k\nSELECT 2\nGET k");
    }
  }

  @Test
  void changingAStoredValueLeavesTheScriptsStringAlone() {
    try (Twins twins = new Twins(2)) {
      twins.same(
          "EVAL",
          """
          redis.call('set', 'a', ARGV[1]) redis.call('set', 'b', ARGV[1])
          redis.call('setrange', 'a', 0, 'new')
          return {ARGV[1], redis.call('get', 'a'), redis.call('get', 'b')}
          """,
          0,
          "x".repeat(1025));
    }
  }

  @Test
  void everyWriteIsJournalledWhateverSetReplSays() {
    try (TestEngine source = new TestEngine();
        TestEngine restarted = new TestEngine()) {
      Replica replica = new Replica(source.engine());
      source.call(
          "EVAL",
          """
          redis.set_repl(redis.REPL_NONE) redis.call('incr', 'a')
          redis.call('select', 1) redis.call('incr', 'b') error('too late')
          """,
          0);
      replica.replayInto(restarted.engine());
      assertThat(restarted.run("MGET a b")).isEqualTo("[\"1\", nil]");
      restarted.run("SELECT 1");
      assertThat(restarted.run("MGET a b")).isEqualTo("[nil, \"1\"]");
    }
  }

  @Test
  void aPauseOfWritesHoldsBackOnlyScriptsThatMayWrite() {
    try (TestEngine engine = new TestEngine()) {
      String reader = "#!lua flags=no-writes\nreturn 1";
      String sha = engine.call("SCRIPT", "LOAD", reader).text();
      engine.run("CLIENT PAUSE 100 WRITE");
      EngineWire writer = engine.connect();
      writer.send("EVAL", "return redis.call('incr', 'n')", 0);
      assertThat(engine.call("EVAL", reader, 0)).hasToString(":1");
      assertThat(engine.call("EVALSHA", sha, 0)).hasToString(":1");
      assertThat(engine.call("EVAL_RO", "return redis.call('get', 'n')", 0)).hasToString("nil");
      engine.advance(101);
      assertThat(writer.read()).hasToString(":1");
    }
  }

  @Test
  void aCommandsErrorIsCountedOnce() {
    try (TestEngine engine = new TestEngine()) {
      engine.call("EVAL", "return redis.call('select', 99)", 0);
      engine.call("EVAL", "return redis.pcall('nope')", 0);
      engine.call("EVAL", "return redis.error_reply('MINE too')", 0);
      assertThat(engine.engine().core().dispatcher().errors().byCode())
          .isEqualTo(Map.of("ERR", 2L, "MINE", 1L));
    }
  }

  @Test
  void onlyScriptsThatCannotStopHalfWayMayWritePastMaxMemory() {
    try (TestEngine engine = new TestEngine()) {
      Core core = engine.engine().core();
      Runnable full =
          () -> {
            throw Errors.overMaxMemory();
          };
      Guard guard =
          call -> {
            if (call.command().is(Flag.DENYOOM) && !call.isExemptFromMaxMemory()) {
              full.run();
            }
          };
      core.lock().run(() -> core.onRequireRoom(full));
      core.lock().run(() -> core.dispatcher().setGuard(Guard.Stage.MEMORY, guard));
      String set = "\nreturn redis.call('set', 'k', 'v')";
      assertThat(engine.call("EVAL", set, 0).text()).startsWith("OOM");
      assertThat(engine.call("EVAL", "#!lua\nreturn 1", 0).text()).startsWith("OOM");
      assertThat(engine.call("EVAL", "#!lua flags=no-writes\nreturn 1", 0)).hasToString(":1");
      assertThat(engine.call("EVAL", "#!lua flags=allow-oom" + set, 0)).hasToString("+OK");
      assertThat(engine.call("EVAL", "redis.call('del', 'k')" + set, 0)).hasToString("+OK");
    }
  }
}
