package dev.cinnabar.coordination;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.support.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.IntStream;

/** Another JVM that uses one lock. It answers each line of its input with a line of its output. */
final class LockingProcess implements AutoCloseable {
  static final int THREADS = 4;
  static final int HOLDS = 100;

  private final ChildJvm jvm;

  LockingProcess(String uri) {
    jvm = ChildJvm.startAnswering(LockingProcess.class, uri);
  }

  static void signal(Process process, String name) throws IOException, InterruptedException {
    String kill = "kill -" + name + " " + process.pid();
    assertThat(new ProcessBuilder("sh", "-c", kill).start().waitFor()).isZero();
  }

  void signal(String name) throws IOException, InterruptedException {
    signal(jvm.process(), name);
  }

  Contender<String> send(String order) {
    jvm.send(order);
    return Contender.start(jvm::receive);
  }

  @Override
  public void close() {
    jvm.close();
  }

  public static void main(String[] args) throws IOException {
    try (Cinnabar cinnabar = Cinnabar.open(args[0])) {
      BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      Lease lease = null;
      for (String order = input.readLine(); order != null; order = input.readLine()) {
        if (order.equals("count")) {
          IntStream.range(0, THREADS)
              .mapToObj(thread -> Contender.start(() -> count(cinnabar)))
              .toList()
              .forEach(Contender::result);
          System.out.println("counted");
        } else if (order.equals("release")) {
          System.out.println(Objects.requireNonNull(lease).release() ? "released" : "lost");
        } else {
          Duration length = Duration.parse(order.substring("hold ".length()));
          lease = Locks.builder(cinnabar, "orders").lease(length).build().acquire("7");
          System.out.println(lease.token());
        }
      }
    }
  }

  /** Reads and writes in separate calls, so that two holders at once would lose a count. */
  private static Void count(Cinnabar cinnabar) {
    for (int i = 0; i < HOLDS; i++) {
      try (Lease lease = Locks.of(cinnabar, "orders").acquire("7")) {
        long count = cinnabar.call("GET", "count").asLong();
        cinnabar.call("RPUSH", "tokens", lease.token());
        cinnabar.call("SET", "count", count + 1);
      }
    }
    return null;
  }
}
