package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.dispatch.Info.Section;
import dev.cinnabar.engine.text.Bytes;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** {@code INFO}: prints the fields that the engine's parts have added to {@link Info}. */
final class InfoCommand {
  private static final Set<Section> BY_DEFAULT =
      EnumSet.complementOf(EnumSet.of(Section.COMMANDSTATS, Section.LATENCYSTATS));

  private InfoCommand() {}

  static void install(Core core) {
    core.commands()
        .family("server", "loading stale @dangerous")
        .add("info", -1, "", InfoCommand::info);
  }

  private static void info(Call call) {
    StringJoiner text = new StringJoiner("\r\n");
    for (Section section : readSections(call)) {
      text.add(print(call.core().info(), section));
    }
    call.reply().verbatim("txt", Bytes.of(text.toString()));
  }

  private static Set<Section> readSections(Call call) {
    Set<Section> sections = call.hasNext() ? EnumSet.noneOf(Section.class) : BY_DEFAULT;
    for (byte[] name : call.rest()) {
      for (Section section : Section.values()) {
        if (Bytes.isWord(name, section.name())
            || Bytes.isWord(name, "all")
            || Bytes.isWord(name, "everything")
            || (Bytes.isWord(name, "default") && BY_DEFAULT.contains(section))) {
          sections.add(section);
        }
      }
    }
    return sections;
  }

  private static String print(Info info, Section section) {
    Map<String, Object> fields = new LinkedHashMap<>();
    info.collect(section, fields::put);
    StringBuilder text = new StringBuilder("# " + title(section) + "\r\n");
    fields.forEach(
        (name, value) -> text.append(name).append(':').append(print(value)).append("\r\n"));
    return text.toString();
  }

  private static String print(Object value) {
    if (value instanceof Boolean yes) {
      return yes ? "1" : "0";
    }
    return value.toString().replace('\r', ' ').replace('\n', ' ');
  }

  private static String title(Section section) {
    String name = section.name();
    return section == Section.CPU
        ? name
        : name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT);
  }
}
