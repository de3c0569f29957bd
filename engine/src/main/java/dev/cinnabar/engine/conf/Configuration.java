package dev.cinnabar.engine.conf;

import dev.cinnabar.engine.config.FileNames;
import dev.cinnabar.engine.dispatch.Core;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The directives of a {@code redis.conf} and of flags, in the order in which they apply.
 *
 * <pre>{@code
 * Engine engine = Engine.builder().apply(Configuration.read(Path.of("redis.conf"))).start();
 * }</pre>
 *
 * <p>Reading checks the syntax, and starting the engine checks the names and values. Both throw
 * {@link IllegalArgumentException} with the file, the line and the cause.
 */
public final class Configuration {
  private static final String STANDARD_INPUT = "-";

  private final DirectiveReader reader = new DirectiveReader();
  private final List<Directive> directives = new ArrayList<>();
  private @Nullable Path file;
  private int countFromFile;

  private Configuration() {}

  public static Configuration read(Path file) {
    Configuration configuration = new Configuration();
    configuration.addFile(file);
    return configuration;
  }

  /**
   * Reads {@code redis-server}'s arguments: a file, then standard input if the first or the last
   * argument is {@code -}, then flags.
   */
  public static Configuration fromArguments(List<String> arguments, InputStream standardInput) {
    Configuration configuration = new Configuration();
    List<String> rest = new ArrayList<>(arguments);
    if (!rest.isEmpty() && !rest.get(0).startsWith(STANDARD_INPUT)) {
      configuration.addFile(Path.of(rest.remove(0)));
    }
    if (removeDash(rest, 0) || removeDash(rest, rest.size() - 1)) {
      configuration.addStream(standardInput);
    }
    for (Directive flag : Flags.parse(rest)) {
      configuration.directives.addAll(configuration.reader.expand(flag));
    }
    return configuration;
  }

  private static boolean removeDash(List<String> arguments, int index) {
    boolean found = !arguments.isEmpty() && arguments.get(index).equals(STANDARD_INPUT);
    if (found) {
      arguments.remove(index);
    }
    return found;
  }

  private void addFile(Path path) {
    try {
      directives.addAll(reader.read(path));
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot read " + path + ": " + FileNames.reason(e), e);
    }
    file = path.toAbsolutePath();
    countFromFile = directives.size();
  }

  private void addStream(InputStream in) {
    try {
      directives.addAll(reader.read("Standard input", in));
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot read standard input: " + FileNames.reason(e), e);
    }
  }

  /** The directive of this name that comes last, for what must be known before an engine starts. */
  public Optional<Directive> last(String name) {
    return directives.stream().filter(each -> each.name().equals(name)).reduce((a, b) -> b);
  }

  /** For {@code Engine.Builder}. The file becomes the one that {@code CONFIG REWRITE} writes. */
  public void applyTo(Core core) {
    ConfigFile target = core.service(ConfigFile.class);
    directives.subList(0, countFromFile).forEach(target::apply);
    if (file != null) {
      target.adopt(FileNames.encode(file.toString()));
    }
    directives.subList(countFromFile, directives.size()).forEach(target::apply);
  }
}
