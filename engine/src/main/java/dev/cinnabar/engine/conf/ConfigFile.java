package dev.cinnabar.engine.conf;

import dev.cinnabar.engine.access.Users;
import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.config.FileNames;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.error.Errors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The engine's side of a {@link Configuration}: it applies directives, and writes them back. */
public final class ConfigFile {
  private final Config config;
  private final Users users;
  private final Rewriter rewriter;
  private final List<Directive> applied = new ArrayList<>();

  /** Empty if there is none. */
  private String fileName = "";

  private ConfigFile(Core core) {
    config = core.config();
    users = core.service(Users.class);
    rewriter = new Rewriter(config, users);
  }

  public static void install(Core core) {
    ConfigFile file = new ConfigFile(core);
    core.provide(new ProcessSettings(core.config()));
    core.provide(new TlsSettings(core.config()));
    core.provide(file);
    // A renamed command's name serves as a password.
    core.config().require("rename-command").secret();
    core.onStart(file.rewriter::started);
    core.info().add(Info.Section.SERVER, fields -> fields.put("config_file", file.fileName));
    core.commands()
        .family("server", "admin noscript loading stale runs_long")
        .add("config|rewrite", 2, "", file::rewrite);
  }

  /** All that was applied so far came from this file. */
  void adopt(String name) {
    fileName = name;
    rewriter.loaded(applied);
  }

  void apply(Directive directive) {
    Setting<?> setting = config.find(directive.name());
    String text = setting == null ? "" : SettingSyntax.text(setting, directive);
    try {
      if (directive.name().equals(Rewriter.USER)) {
        users.define(directive.values());
      } else {
        config.apply(directive.name(), text);
      }
      applied.add(directive);
    } catch (IllegalArgumentException e) {
      throw directive.problem(FileNames.decode(String.valueOf(e.getMessage())));
    }
  }

  private void rewrite(Call call) {
    if (fileName.isEmpty()) {
      throw Errors.error("The server is running without a config file");
    }
    try {
      rewriter.rewrite(FileNames.path(fileName));
    } catch (IOException e) {
      throw Errors.error("Rewriting config file: " + FileNames.encode(FileNames.reason(e)));
    } catch (IllegalArgumentException e) {
      throw Errors.error("Rewriting config file: " + FileNames.encode("" + e.getMessage()));
    }
    call.reply().ok();
  }
}
