package dev.cinnabar.engine.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.script.FunctionLibraries.Policy;
import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class FunctionTest {
  private static String library(String name, String function, String body) {
    return "#!lua name=%s\nredis.register_function('%s', function(keys, args) %s end)"
        .formatted(name, function, body);
  }

  @InBothProtocols
  void librariesAreLoadedCalledAndListedAsInRedis(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run("FUNCTION FLUSH\nFUNCTION LIST\nFUNCTION STATS");
      twins.same("FUNCTION", "LOAD", library("one", "Echo", "return {keys, args}"));
      twins.same("FUNCTION", "LOAD", library("one", "other", "return 1"));
      twins.same("FUNCTION", "LOAD", library("two", "ECHO", "return 1"));
      twins.same("FUNCTION", "LOAD", "REPLACE", library("one", "echo", "x x"));
      twins.same(
          "FUNCTION",
          "LOAD",
          """
          #!LUA NAME="two"\r
          local calls = 0
          redis.register_function{
            FUNCTION_NAME = 'count', description = 'Counts', flags = {'no-cluster', 'NO-WRITES'},
            callback = function(keys) calls = calls + 1 return keys[1] and redis.call('del', 'k') or calls end}
          """);
      twins.run(
          """
          FCALL echo 1 k a b
          FCALL_RO ECHO 0
          FCALL count 0
          FCALL_RO count 0
          FCALL count 1 k
          FCALL none x
          FCALL count x
          FCALL count 1
          FCALL count -1
          FUNCTION LIST LIBRARYNAME T* WITHCODE
          FUNCTION LIST LIBRARYNAME
          FUNCTION LIST WITHCODE WITHCODE
          FUNCTION STATS
          FUNCTION KILL
          FUNCTION LOAD a b
          FUNCTION DELETE TWO
          FUNCTION DELETE two
          FCALL count 0
          FUNCTION LIST
          FUNCTION FLUSH x
          FUNCTION FLUSH SYNC x
          FUNCTION FLUSH ASYNC
          FCALL echo 0
          """);
    }
  }

  @Test
  void badLibrariesAreRefusedAsInRedis() {
    try (Twins twins = new Twins(2)) {
      twins.run("FUNCTION FLUSH");
      for (String source :
          List.of(
              "return 1",
              "#!lua name=a",
              "#!lua \n",
              "#! name=a\n",
              "#!py name=a\n",
              "#!py name=a-\n",
              "#!lua name=a name=b\n",
              "#!lua other=a\n",
              "#!lua name=\"a\n")) {
        twins.same("FUNCTION", "LOAD", source);
      }
      """
      return
      a = 1
      local a = math
      local a = nil + 1
      redis.call('ping')
      redis.log = nil
      redis.register_function()
      redis.register_function('f')
      redis.register_function('f', 'g')
      redis.register_function(nil, function() end)
      redis.register_function('a b', function() end)
      for i = 1, 2 do redis.register_function('f', function() end) end
      redis.register_function{1}
      redis.register_function{[true] = 1}
      redis.register_function{function_name = 'f'}
      redis.register_function{function_name = {}}
      redis.register_function{callback = function() end}
      redis.register_function{callback = 1}
      redis.register_function{description = {}}
      redis.register_function{flags = 1}
      redis.register_function{flags = {'what'}}
      while true do end
      """
          .lines()
          .forEach(code -> twins.same("FUNCTION", "LOAD", "#!lua name=a\n" + code));
      twins.run("FUNCTION STATS");
    }
  }

  @Test
  void aFunctionSeesTheLibrariesButCannotRegister() {
    try (Twins twins = new Twins(2)) {
      twins.run("FUNCTION FLUSH");
      """
      local t = {} for k in pairs(_G) do t[#t + 1] = k end table.sort(t) return #t > 30
      return cjson.encode({math.floor(2.5)})
      return KEYS
      redis.register_function('g', function() end)
      early.register_function('g', function() end)
      return redis.replicate_commands()
      """
          .lines()
          .forEach(
              body -> {
                String source = library("a", "f", body).replace("\n", "\nlocal early = redis ");
                twins.same("FUNCTION", "LOAD", "REPLACE", source);
                twins.run("FCALL f 0");
              });
    }
  }

  @Test
  void changesToLibrariesAreJournalled() {
    try (TestEngine source = new TestEngine();
        TestEngine restarted = new TestEngine()) {
      Replica replica = new Replica(source.engine());
      source.call("FUNCTION", "LOAD", library("flushed", "a", ""));
      source.run("FUNCTION FLUSH");
      source.call("FUNCTION", "LOAD", library("deleted", "b", ""));
      source.call("FUNCTION", "LOAD", library("kept", "c", "return redis.call('incr', 'n')"));
      source.call("FUNCTION", "LOAD", library("refused", "c", ""));
      source.run("FUNCTION DELETE deleted");
      source.run("FCALL c 0");
      replica.replayInto(restarted.engine());
      assertThat(restarted.run("FUNCTION LIST")).isEqualTo(source.run("FUNCTION LIST"));
      assertThat(restarted.run("FCALL c 0")).isEqualTo(":2");
    }
  }

  @Test
  void aRestoreLoadsEveryLibraryOrNone() {
    try (TestEngine engine = new TestEngine()) {
      String first = library("first", "f", "return 1");
      String second = library("second", "g", "return 2");
      String clashing = library("third", "F", "return 3");
      String moved = library("first", "h", "return 4");
      assertThat(restore(engine, Policy.APPEND, first)).containsExactly(first);
      assertThatThrownBy(() -> restore(engine, Policy.APPEND, second, moved))
          .hasMessage("ERR Library first already exists");
      assertThatThrownBy(() -> restore(engine, Policy.REPLACE, second, clashing))
          .hasMessage("ERR Function F already exists");
      assertThatThrownBy(() -> restore(engine, Policy.FLUSH, second, "#!lua name=bad\nx x"))
          .hasMessageStartingWith("ERR Error compiling function");
      assertThat(restore(engine, Policy.APPEND)).containsExactly(first);
      assertThat(restore(engine, Policy.REPLACE, clashing, moved)).containsExactly(clashing, moved);
      assertThat(engine.run("FCALL f 0")).isEqualTo(":3");
      assertThat(restore(engine, Policy.FLUSH, second)).containsExactly(second);
      assertThat(engine.run("FCALL f 0")).isEqualTo("-ERR Function not found");
    }
  }

  private static List<String> restore(TestEngine engine, Policy policy, String... sources) {
    Core core = engine.engine().core();
    FunctionLibraries libraries = core.service(FunctionLibraries.class);
    List<String> after = new ArrayList<>();
    core.lock()
        .run(
            () -> {
              libraries.restore(Arrays.stream(sources).map(Bytes::of).toList(), policy);
              libraries.sources().forEach(source -> after.add(Bytes.text(source)));
            });
    return after;
  }
}
