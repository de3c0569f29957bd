package dev.cinnabar.engine.conf;

import dev.cinnabar.engine.config.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Translates between a directive's values and the one text that {@code CONFIG SET} takes. */
final class SettingSyntax {
  static final String SAVE = "save";

  /** The directives whose lines add up, and how many values make a line. */
  private static final Map<String, Integer> ADDING_UP =
      Map.of(SAVE, 2, "client-output-buffer-limit", 4);

  private static final Set<String> LISTS =
      Set.of(
          "bind",
          "latency-tracking-info-percentiles",
          "loadmodule",
          "oom-score-adj-values",
          "rename-command",
          "replicaof",
          "shutdown-on-sigint",
          "shutdown-on-sigterm");

  private SettingSyntax() {}

  static String text(Setting<?> setting, Directive directive) {
    return takesSeveral(setting) ? String.join(" ", directive.values()) : directive.onlyValue();
  }

  /** The lines that give a setting its value, whatever earlier lines may have said. */
  static List<String> lines(Setting<?> setting, boolean afterOtherLines) {
    String text = textToWrite(setting);
    List<String> values = takesSeveral(setting) ? List.of(text.split(" ", -1)) : List.of(text);
    List<String> lines = new ArrayList<>();
    if (setting.name().equals(SAVE) && afterOtherLines && !text.isEmpty()) {
      lines.add(Directive.line(SAVE, List.of("")));
    }
    int perLine = ADDING_UP.getOrDefault(setting.name(), values.size());
    for (int i = 0; i < values.size(); i += perLine) {
      int end = Math.min(values.size(), i + perLine);
      lines.add(Directive.line(setting.name(), values.subList(i, end)));
    }
    return lines;
  }

  /**
   * The user's own words, so that {@code 2gb} stays readable and {@code maxmemory 0} goes on
   * following the heap. But they may be only a part of what adds up, and {@code dir} must find the
   * data from any working directory.
   */
  private static String textToWrite(Setting<?> setting) {
    Setting.Request request = setting.request();
    return request == null || ADDING_UP.containsKey(setting.name()) || setting.name().equals("dir")
        ? setting.text()
        : request.text();
  }

  private static boolean takesSeveral(Setting<?> setting) {
    return ADDING_UP.containsKey(setting.name()) || LISTS.contains(setting.name());
  }
}
