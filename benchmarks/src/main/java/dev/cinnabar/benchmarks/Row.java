package dev.cinnabar.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.benchmarks.load.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One line of a throughput table.
 *
 * @param request the {@link Template} to time; for a script, what follows its SHA in EVALSHA
 * @param inLaps whether the request grows or uses up the data, so that it has to be sent once for
 *     each item and the data then reset
 * @param script the Lua source, if the row times a script
 */
record Row(String name, Data data, String request, boolean inLaps, @Nullable String script) {
  /** A request that leaves the shape of the data as it is, and so can repeat without end. */
  static Row steady(String name, Data data, String request) {
    return new Row(name, data, request, false, null);
  }

  static Row laps(String name, Data data, String request) {
    return new Row(name, data, request, true, null);
  }

  /** The request that loads the data, sent again. */
  static Row loading(Data data) {
    return laps(data.shape(), data, data.loaders().get(0));
  }

  /** This row as a call of the script in a resource file. */
  Row calling(String resource) {
    try (InputStream in = Objects.requireNonNull(Row.class.getResourceAsStream(resource))) {
      return new Row(name, data, request, inLaps, new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
