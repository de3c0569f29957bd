package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.config.Changes;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Glob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reading and changing settings at run time. */
public final class ConfigCommands {
  private record Change(String name, Setting<?> setting, String text) {}

  private ConfigCommands() {}

  public static void install(Core core) {
    CommandTable.Family family = core.commands().family("server", "admin noscript loading stale");
    family.add("config|get", -3, "", ConfigCommands::get);
    family.add("config|set", -4, "", ConfigCommands::set);
    family.add("config|resetstat", 2, "", ConfigCommands::resetStatistics);
  }

  /** A plain name comes back in the letter case in which it was asked for. */
  private static void get(Call call) {
    Map<String, String> found = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (byte[] pattern : call.rest()) {
      Glob glob = Glob.ignoringCase(pattern);
      for (Map.Entry<String, Setting<?>> setting : call.core().config().all().entrySet()) {
        String name = setting.getKey();
        if (glob.matches(Bytes.of(name))) {
          String shown = Bytes.isWord(pattern, name) ? Bytes.text(pattern) : name;
          found.put(shown, setting.getValue().text());
        }
      }
    }
    call.reply().map(found.size());
    found.forEach(
        (name, text) -> {
          call.reply().bulk(name);
          call.reply().bulk(text);
        });
  }

  /** Applies all of the changes or none. */
  private static void set(Call call) {
    Changes changes = new Changes();
    try {
      readChanges(call).forEach(change -> changes.add(change.name, change.setting, change.text));
      changes.apply();
    } catch (Changes.Refusal e) {
      throw failed(e.name(), String.valueOf(e.getMessage()));
    }
    call.reply().ok();
  }

  private static List<Change> readChanges(Call call) {
    if (call.remaining() % 2 != 0) {
      throw Errors.syntax();
    }
    List<Change> changes = new ArrayList<>();
    while (call.hasNext()) {
      String name = call.nextText();
      Setting<?> setting = call.core().config().find(name);
      if (setting == null) {
        throw Errors.error("Unknown option or number of arguments for CONFIG SET - '" + name + "'");
      }
      if (setting.isFixedAtStart()) {
        throw failed(name, "can't set immutable config");
      }
      if (changes.stream().anyMatch(change -> change.setting().equals(setting))) {
        throw failed(name, "duplicate parameter");
      }
      changes.add(new Change(name, setting, call.nextText()));
    }
    return changes;
  }

  private static CommandException failed(String name, String reason) {
    return Errors.error(
        "CONFIG SET failed (possibly related to argument '" + name + "') - " + reason);
  }

  private static void resetStatistics(Call call) {
    call.core().info().reset();
    call.reply().ok();
  }
}
