package dev.cinnabar.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.benchmarks.load.LoadGenerator;
import dev.cinnabar.benchmarks.load.Requests;
import dev.cinnabar.benchmarks.load.Template;
import dev.cinnabar.benchmarks.process.Server;
import dev.cinnabar.testing.Resp;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;

/** A row rendered into bytes, which are the same for every server and on every run. */
final class Workload {
  private static final long SEED = 1;

  private final Row row;
  private final List<Requests> loaders = new ArrayList<>();
  private final Requests requests;
  private final Object[] sample;

  Workload(Row row, int valueSize) {
    this(row, valueSize, false);
  }

  /** A row in laps needs each item once, so it is never skewed. */
  Workload(Row row, int valueSize, boolean skewed) {
    this.row = row;
    SplittableRandom random = new SplittableRandom(SEED);
    int items = row.data().items();
    for (String loader : row.data().loaders()) {
      loaders.add(Requests.render(new Template(loader, valueSize, random), items, 1, random));
    }
    String script = row.script();
    String prefix = script == null ? "" : "EVALSHA " + sha1(script) + " ";
    Template template = new Template(prefix + row.request(), valueSize, random);
    // With one order repeated, a write would find the old values in the order of their allocation,
    // and be spared the cache misses of real traffic.
    requests =
        skewed && !row.inLaps()
            ? Requests.renderSkewed(template, items, random)
            : Requests.render(template, items, row.inLaps() ? 1 : 2, random);
    sample = template.fill(0);
  }

  private static String sha1(String script) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-1").digest(script.getBytes(UTF_8));
      return HexFormat.of().formatHex(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-1", e);
    }
  }

  Requests requests() {
    return requests;
  }

  /** Leaves the server with the row's data and no other. */
  void reset(Server server) throws IOException {
    server.call("FLUSHALL", "SYNC");
    String script = row.script();
    if (script != null) {
      server.call("SCRIPT", "LOAD", script.getBytes(UTF_8));
    }
    for (Requests loader : loaders) {
      LoadGenerator.sendAll(server.port(), loader);
    }
  }

  /** Sends one request like those that are timed, and gives its reply. */
  Resp probe(Server server) {
    return server.call(sample);
  }
}
