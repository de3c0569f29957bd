package dev.cinnabar.benchmarks.startup;

import com.github.fppt.jedismock.RedisServer;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.junit.TestEngine;
import dev.cinnabar.testing.SocketWire;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** A fresh store, from nothing to its first reply. Nothing here loads another fixture's classes. */
public enum Fixture {
  CINNABAR {
    @Override
    long use() {
      try (TestEngine engine = TestEngine.start()) {
        return answered(engine.cinnabar().call("INCR", "n").asLong());
      }
    }
  },
  RECIPE {
    @Override
    long use() {
      try (TestEngine engine = TestEngine.start()) {
        return answered(Counters.of(engine.cinnabar(), "views").add("n", 1));
      }
    }
  },
  PORT {
    @Override
    long use() {
      try (TestEngine engine = TestEngine.start()) {
        return increment(engine.port());
      }
    }
  },
  JEDIS_MOCK {
    @Override
    long use() throws IOException {
      RedisServer server = RedisServer.newRedisServer(0, InetAddress.getLoopbackAddress()).start();
      try {
        return increment(server.getBindPort());
      } finally {
        server.stop();
      }
    }
  };

  /** Starts a store, increments a number and closes it. Gives the moment of the reply. */
  abstract long use() throws IOException;

  private static long increment(int port) {
    try (Wire wire = SocketWire.connect(port)) {
      return answered(wire.call("INCR", "n").asLong());
    }
  }

  private static long answered(long count) {
    if (count != 1) {
      throw new IllegalStateException("A fresh store counted to " + count);
    }
    return System.nanoTime();
  }

  /** All that a test pays in this JVM, closing included. */
  public double wholeMillis() throws IOException {
    long start = System.nanoTime();
    use();
    return (System.nanoTime() - start) / 1e6;
  }

  /** The time to the first reply in a new JVM on default options, without the JVM's own start. */
  public double coldMillis() throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(java, "-cp", classPath, Fixture.class.getName(), name()).start();
    String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    String errors = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException(this + " failed in a new JVM: " + errors);
    }
    return Long.parseLong(printed.strip()) / 1e6;
  }

  /** The new JVM of {@link #coldMillis}. */
  public static void main(String[] args) throws IOException {
    Fixture fixture = valueOf(args[0]);
    long start = System.nanoTime();
    System.out.println(fixture.use() - start);
    System.exit(0);
  }
}
