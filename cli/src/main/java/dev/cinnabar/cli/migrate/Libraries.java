package dev.cinnabar.cli.migrate;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Primary;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.step.Reply;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Function libraries by name. On Cluster, each primary has its own. */
final class Libraries {
  private static final Pattern NAME = Pattern.compile("(?i)\\A#![^\\n]*?\\bname=[\"']?(\\w+)");

  private final Map<String, byte[]> sources = new TreeMap<>();

  void add(byte[] source) {
    Matcher header = NAME.matcher(Bytes.text(source));
    if (!header.find()) {
      throw new MigrationException("The source has a function library without a name");
    }
    add(header.group(1), source);
  }

  void addAllOf(Primary primary) {
    for (Reply library : primary.call("FUNCTION", "LIST", "WITHCODE").asList()) {
      Map<String, Reply> about = library.asMap();
      add(
          requireNonNull(about.get("library_name")).asString(),
          requireNonNull(about.get("library_code")).asBytes());
    }
  }

  private void add(String name, byte[] source) {
    if (!Arrays.equals(sources.computeIfAbsent(name, first -> source), source)) {
      throw new MigrationException(
          "The source's primaries differ in the function library " + name + ": load one on all");
    }
  }

  int count() {
    return sources.size();
  }

  void requireNoConflictIn(Store target) {
    for (Primary primary : target.primaries()) {
      List<String> others = differences(primary, true);
      if (!others.isEmpty()) {
        throw new MigrationException(
            "The target has other code in the function libraries %s. Nothing was written: use --replace to overwrite them"
                .formatted(others));
      }
    }
  }

  void copyTo(Store target, boolean replace) {
    for (Primary primary : target.primaries()) {
      for (String name : differences(primary, false)) {
        byte[] source = requireNonNull(sources.get(name));
        target.countWrites(1);
        try {
          primary.call(
              replace
                  ? new Object[] {"FUNCTION", "LOAD", "REPLACE", source}
                  : new Object[] {"FUNCTION", "LOAD", source});
        } catch (RefusedException e) {
          throw target.refusal("the function library " + name, e);
        }
      }
    }
  }

  void verifyIn(Store target) {
    for (Primary primary : target.primaries()) {
      List<String> lacking = differences(primary, false);
      if (!lacking.isEmpty()) {
        throw new MigrationException(
            "The copy is not right: " + primary + " lacks the function libraries " + lacking);
      }
    }
  }

  private List<String> differences(Primary primary, boolean mayBeMissing) {
    Libraries there = new Libraries();
    if (!sources.isEmpty()) {
      there.addAllOf(primary);
    }
    return sources.keySet().stream()
        .filter(name -> !mayBeMissing || there.sources.containsKey(name))
        .filter(name -> !Arrays.equals(sources.get(name), there.sources.get(name)))
        .toList();
  }
}
