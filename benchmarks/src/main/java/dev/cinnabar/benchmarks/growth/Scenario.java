package dev.cinnabar.benchmarks.growth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * One engine's worth of {@code growth.txt}, which explains its format.
 *
 * @param divisor what the usual size of data is divided by
 * @param stages each builds on the data that the earlier ones left
 */
public record Scenario(int divisor, List<Stage> stages) {
  /** A shape of data, the commands that bring it about, and what is timed on it. */
  public record Stage(String shape, List<String> loaders, List<Probe> probes) {
    /** What {@code --rows} knows a probe by. */
    public String nameOf(Probe probe) {
      return probe.command() + " on " + shape;
    }
  }

  public static List<Scenario> all() {
    List<Scenario> all = new ArrayList<>();
    for (String line : table().lines().toList()) {
      if (line.startsWith("=")) {
        all.add(new Scenario(Integer.parseInt(line.substring("= 1/".length())), new ArrayList<>()));
      } else if (line.startsWith(":")) {
        last(all).stages.add(new Stage(rest(line), new ArrayList<>(), new ArrayList<>()));
      } else if (line.startsWith("+")) {
        last(last(all).stages).loaders.add(rest(line));
      } else if (!line.isBlank() && !line.startsWith("#")) {
        last(last(all).stages).probes.add(Probe.parse(line));
      }
    }
    return all;
  }

  private static String table() {
    try (InputStream in = Scenario.class.getResourceAsStream("growth.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String rest(String line) {
    return line.substring(1).strip();
  }

  private static <T> T last(List<T> list) {
    return list.get(list.size() - 1);
  }
}
