package dev.cinnabar.engine.command.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds every row of the command table against a real Redis's. */
class CommandDeclarationsTest {
  private static final List<String> COLUMNS =
      List.of("name", "arity", "flags", "first key", "last key", "step", "categories");
  private static final int KEY_SPECS = 8;

  /** What Redis 7.0 declares differently from 7.4. */
  private static final Set<String> CHANGED_SINCE_7_0 =
      Set.of(
          "blpop flags",
          "brpop flags",
          "blmove flags",
          "brpoplpush flags",
          "bzpopmin flags",
          "bzpopmax flags",
          "wait flags",
          "wait categories",
          "cluster|slots flags",
          "cluster|shards flags",
          "command|getkeys arity",
          "command|getkeysandflags arity",
          "zrank arity",
          "zrevrank arity",
          "sinterstore key specs");

  @Test
  void everyCommandIsDeclaredAsInRedis() {
    try (Twins twins = new Twins(3)) {
      List<String> differences = new ArrayList<>();
      for (String name : twins.ours().call("COMMAND", "LIST").texts()) {
        Map<String, String> theirs = declaration(twins.theirs(), name);
        if (theirs.isEmpty() && !Twins.REDIS_IS_CURRENT) {
          continue; // It came after Redis 7.0.
        }
        declaration(twins.ours(), name)
            .forEach(
                (column, ours) -> {
                  String what = name + " " + column;
                  boolean excused = !Twins.REDIS_IS_CURRENT && CHANGED_SINCE_7_0.contains(what);
                  if (!ours.equals(theirs.get(column)) && !excused) {
                    differences.add(
                        "%s: %s, in Redis %s\n".formatted(what, ours, theirs.get(column)));
                  }
                });
      }
      assertThat(differences).isEmpty();
    }
  }

  private static Map<String, String> declaration(Wire wire, String name) {
    Resp info = wire.call("COMMAND", "INFO", name).get(0);
    Map<String, String> columns = new LinkedHashMap<>();
    if (!info.isNil()) {
      for (int i = 0; i < COLUMNS.size(); i++) {
        columns.put(COLUMNS.get(i), info.get(i).toString());
      }
      columns.put(
          "key specs",
          info.get(KEY_SPECS).items().stream()
              .map(CommandDeclarationsTest::withoutNotes)
              .toList()
              .toString());
      List<String> docs = wire.call("COMMAND", "DOCS", name).get(1).texts();
      columns.put("group", docs.get(docs.indexOf("group") + 1));
    }
    return columns;
  }

  private static List<Resp> withoutNotes(Resp keySpec) {
    List<Resp> fields = keySpec.items();
    return fields.subList(keySpec.texts().indexOf("flags"), fields.size());
  }
}
