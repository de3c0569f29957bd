package dev.cinnabar.engine.conf;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.cinnabar.engine.access.Users;
import dev.cinnabar.engine.conf.Draft.Mention;
import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.config.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Brings a file up to date with an engine, and leaves alone what it already gets right.
 *
 * <p>What a line means cannot be learnt without applying it. So for each subject, a setting or a
 * user, this remembers what the file said and what the engine then held, at the last moment when
 * the two agreed: the start or a rewrite. A subject's lines are replaced if either has changed.
 */
final class Rewriter {
  static final String USER = "user";

  private final Config config;
  private final Users users;
  private final Map<String, String> held = new HashMap<>();
  private Map<String, List<List<String>>> said = Map.of();

  Rewriter(Config config, Users users) {
    this.config = config;
    this.users = users;
  }

  /** The settings are what these directives have made them. */
  void loaded(List<Directive> directives) {
    said = valuesBySubject(directives);
    held.clear();
    settings().forEach((name, setting) -> held.put(name, state(setting)));
  }

  /** Users are made only when the engine starts. */
  void started() {
    if (said.keySet().stream().anyMatch(Rewriter::isUser)) {
      Map<String, String> lines = userLines();
      said.keySet().stream()
          .filter(Rewriter::isUser)
          .forEach(subject -> held.put(subject, userState(lines.getOrDefault(subject, ""))));
    }
  }

  void rewrite(Path file) throws IOException {
    Draft draft = Draft.of(file);
    Map<String, List<Mention>> mentions =
        draft.mentions().stream().collect(groupingBy(mention -> subject(mention.directive())));
    settings().forEach((name, each) -> update(draft, each, mentions.getOrDefault(name, List.of())));
    Map<String, String> userLines = userLines();
    TreeSet<String> subjects = new TreeSet<>(userLines.keySet());
    mentions.keySet().stream().filter(Rewriter::isUser).forEach(subjects::add);
    for (String subject : subjects) {
      String line = userLines.getOrDefault(subject, "");
      updateUser(draft, subject, line, mentions.getOrDefault(subject, List.of()));
    }
    draft.save();
    loaded(Draft.of(file).mentions().stream().map(Mention::directive).toList());
    started();
  }

  private void update(Draft draft, Setting<?> setting, List<Mention> mentions) {
    if (!agree(setting.name(), state(setting), mentions)) {
      boolean someStay = mentions.stream().anyMatch(Mention::included);
      boolean needed = someStay || setting.request() != null;
      draft.replace(mentions, needed ? SettingSyntax.lines(setting, someStay) : List.of());
    }
  }

  /** A user may be defined only once, so a later line cannot overrule an included one. */
  private void updateUser(Draft draft, String subject, String line, List<Mention> mentions) {
    if (!agree(subject, userState(line), mentions)) {
      for (Mention mention : mentions) {
        if (mention.included()) {
          throw mention
              .directive()
              .problem("This user has changed. Move it from the included file to the main one");
        }
      }
      draft.replace(mentions, line.isEmpty() ? List.of() : List.of(line));
    }
  }

  private boolean agree(String subject, String state, List<Mention> mentions) {
    List<List<String>> says = mentions.stream().map(each -> each.directive().values()).toList();
    return state.equals(held.get(subject)) && says.equals(said.getOrDefault(subject, List.of()));
  }

  /** The default save points depend on {@code appendonly}, so asking for none is a choice too. */
  private static String state(Setting<?> setting) {
    boolean open = setting.request() == null && setting.name().equals(SettingSyntax.SAVE);
    return open ? "default" : setting.requestedMeaning();
  }

  /** What a user's line leaves unsaid about channels comes from a setting. */
  private String userState(String line) {
    return config.require("acl-pubsub-default").text() + " " + line;
  }

  private Map<String, Setting<?>> settings() {
    Map<String, Setting<?>> settings = new LinkedHashMap<>();
    config.all().values().forEach(setting -> settings.put(setting.name(), setting));
    return settings;
  }

  private Map<String, String> userLines() {
    Map<String, String> lines = new TreeMap<>();
    for (List<String> values : users.directives()) {
      lines.put(subject(new Directive(USER, USER, values)), Directive.line(USER, values));
    }
    return lines;
  }

  private Map<String, List<List<String>>> valuesBySubject(List<Directive> directives) {
    return directives.stream()
        .collect(groupingBy(this::subject, mapping(Directive::values, toList())));
  }

  private String subject(Directive directive) {
    if (directive.name().equals(USER) && !directive.values().isEmpty()) {
      return USER + " " + directive.values().get(0);
    }
    Setting<?> setting = config.find(directive.name());
    return setting == null ? directive.name() : setting.name();
  }

  private static boolean isUser(String subject) {
    return subject.startsWith(USER + " ");
  }
}
