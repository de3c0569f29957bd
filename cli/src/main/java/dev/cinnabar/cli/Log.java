package dev.cinnabar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.cinnabar.engine.conf.Configuration;
import dev.cinnabar.engine.conf.Directive;
import dev.cinnabar.engine.conf.ProcessSettings.LogLevel;
import dev.cinnabar.engine.config.FileNames;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.slf4j.ILoggerFactory;
import org.slf4j.Logger;
import org.slf4j.event.Level;
import org.slf4j.simple.SimpleLogger;
import org.slf4j.simple.SimpleLoggerFactory;
import org.slf4j.simple.SimpleServiceProvider;

/**
 * The server's log: slf4j-simple, with a level that can change while it runs. It is public for
 * SLF4J, which makes it by name.
 */
public final class Log extends SimpleServiceProvider {
  private static volatile int threshold = Level.INFO.toInt();

  private final ILoggerFactory loggers =
      new SimpleLoggerFactory() {
        @Override
        protected Logger createLogger(String name) {
          return new LevelledLogger(name);
        }
      };

  @Override
  public ILoggerFactory getLoggerFactory() {
    return loggers;
  }

  /** Call it before anything asks for a logger. The engine will refuse a level that is unknown. */
  static void open(Configuration configuration) {
    System.setProperty("slf4j.provider", Log.class.getName());
    System.setProperty("slf4j.internal.verbosity", "WARN");
    System.setProperty(SimpleLogger.LOG_FILE_KEY, "System.out");
    System.setProperty(SimpleLogger.SHOW_THREAD_NAME_KEY, "false");
    System.setProperty(SimpleLogger.SHOW_LOG_NAME_KEY, "false");
    String wanted = configuration.last("loglevel").map(Directive::onlyValue).orElse("");
    for (LogLevel level : LogLevel.values()) {
      if (level.name().equalsIgnoreCase(wanted)) {
        setLevel(level);
      }
    }
    Optional<Directive> file =
        configuration.last("logfile").filter(directive -> !directive.onlyValue().isEmpty());
    System.setOut(new Lines(file.isPresent() ? LogFile.open(file.get()) : System.out));
  }

  static void setLevel(LogLevel level) {
    threshold =
        switch (level) {
          case DEBUG -> Level.TRACE.toInt();
          case VERBOSE -> Level.DEBUG.toInt();
          case NOTICE -> Level.INFO.toInt();
          case WARNING -> Level.WARN.toInt();
          case NOTHING -> Integer.MAX_VALUE;
        };
  }

  /** Tells the terminal why the server ends, and the log too if that is a file. */
  static void fatal(String message) {
    System.err.println("cinnabar: " + oneLine(message));
    if (System.out instanceof Lines lines && lines.isFile()) {
      lines.println("ERROR " + message);
    }
  }

  private static String oneLine(String text) {
    return text.replaceAll("\\p{Cntrl}", " ");
  }

  @SuppressWarnings("serial") // Never serialized.
  private static final class LevelledLogger extends SimpleLogger {
    private final int floor;

    /** Libraries are heard only when they warn. */
    LevelledLogger(String name) {
      super(name);
      floor = name.startsWith("dev.cinnabar") ? 0 : Level.WARN.toInt();
    }

    @Override
    protected boolean isLevelEnabled(int level) {
      return level >= floor && level >= threshold;
    }
  }

  /** Puts the time before each message, and keeps a script's text from posing as another line. */
  private static final class Lines extends PrintStream {
    Lines(OutputStream out) {
      super(out, true, UTF_8);
    }

    boolean isFile() {
      return out instanceof LogFile;
    }

    @Override
    public void println(String message) {
      String time = Instant.now().truncatedTo(ChronoUnit.MILLIS).toString();
      writeBytes((time + " " + oneLine(message) + System.lineSeparator()).getBytes(UTF_8));
    }
  }

  /** Opens the file for each write, so that it can be rotated without a signal. */
  private static final class LogFile extends OutputStream {
    private final Path path;

    private LogFile(Path path) {
      this.path = path;
    }

    static LogFile open(Directive directive) {
      Path path = FileNames.path(directive.onlyValue());
      try {
        return new LogFile(Files.write(path, new byte[0], CREATE, APPEND));
      } catch (IOException e) {
        throw directive.problem("Cannot open the logfile " + path + ": " + FileNames.reason(e));
      }
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try (OutputStream file = new FileOutputStream(path.toFile(), true)) {
        file.write(bytes, offset, length);
      }
    }
  }
}
