package dev.cinnabar.engine.conf;

import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import java.util.Locale;
import java.util.function.Function;

/** What the executable obeys. An engine inside an application leaves its process to that. */
public final class ProcessSettings {
  /** From the most talkative to the least. */
  public enum LogLevel {
    DEBUG,
    VERBOSE,
    NOTICE,
    WARNING,
    NOTHING
  }

  public final Setting<LogLevel> logLevel;
  public final Setting<String> pidFile;
  public final Setting<Boolean> daemonize;

  ProcessSettings(Config config) {
    logLevel = config.declare("loglevel", Format.choice(LogLevel.class), LogLevel.NOTICE);
    pidFile = config.declare("pidfile", Format.text(), "").fixedAtStart();
    daemonize = config.declare("daemonize", Format.yesOrNo(), false).fixedAtStart();
    config.declare("logfile", Format.text(), "").fixedAtStart();
    config
        .declare("supervised", Format.of(ProcessSettings::supervision, Function.identity()), "no")
        .fixedAtStart();
  }

  private static String supervision(String text) {
    String mode = text.toLowerCase(Locale.ROOT);
    if (!mode.equals("no") && !mode.equals("auto")) {
      throw new IllegalArgumentException(
          "Cinnabar does not signal a supervisor. Use 'no', and Type=exec in a systemd unit");
    }
    return mode;
  }
}
