package dev.cinnabar.writebehind;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.analytics.Counts;
import dev.cinnabar.support.ChildJvm;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.testing.CuttingProxy;
import dev.cinnabar.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.awaitility.core.ConditionFactory;
import org.h2.tools.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Counters flushed into H2 by processes that are killed, while the database comes and goes. */
class WriteBehindDatabaseTest {
  private static final int SUBJECTS = 2_000;
  private static final String MERGE =
      """
      MERGE INTO views v
      USING (VALUES (CAST(? AS VARCHAR), CAST(? AS BIGINT), CAST(? AS BIGINT))) c (id, n, version)
      ON v.id = c.id
      WHEN MATCHED AND v.version <= c.version THEN UPDATE SET n = c.n, version = c.version
      WHEN NOT MATCHED THEN INSERT VALUES (c.id, c.n, c.version)
      """;

  private record Database(String url) {
    void create() throws SQLException {
      try (Connection connection = DriverManager.getConnection(url);
          Statement create = connection.createStatement()) {
        create.execute("CREATE TABLE views (id VARCHAR PRIMARY KEY, n BIGINT, version BIGINT)");
      }
    }

    void save(List<Change<Counts>> changes) throws SQLException {
      try (Connection connection = DriverManager.getConnection(url);
          PreparedStatement merge = connection.prepareStatement(MERGE)) {
        for (Change<Counts> change : changes) {
          merge.setString(1, change.id());
          merge.setLong(2, change.state().count());
          merge.setLong(3, change.version());
          merge.addBatch();
        }
        merge.executeBatch();
      }
    }

    Map<String, Long> totals() throws SQLException {
      Map<String, Long> totals = new HashMap<>();
      try (Connection connection = DriverManager.getConnection(url);
          Statement query = connection.createStatement();
          ResultSet rows = query.executeQuery("SELECT id, n FROM views")) {
        while (rows.next()) {
          totals.put(rows.getString(1), rows.getLong(2));
        }
      }
      return totals;
    }
  }

  /**
   * Flushes, and leaves a file when a write fails. If told to, it hangs halfway through a batch.
   */
  static final class FlushingProcess {
    private FlushingProcess() {}

    public static void main(String[] args) throws IOException {
      Database database = new Database(args[1]);
      Path signs = Path.of(args[2]);
      ChangeWriter<Counts> writer =
          changes -> {
            if (args[3].equals("hang")) {
              database.save(changes.subList(0, changes.size() / 2));
              Files.writeString(signs.resolve("hanging"), "");
              Thread.sleep(Long.MAX_VALUE);
            }
            try {
              database.save(changes);
            } catch (SQLException e) {
              Files.writeString(signs.resolve("failed"), "");
              throw e;
            }
          };
      try (Cinnabar cinnabar = Cinnabar.open(args[0])) {
        viewsOn(cinnabar).writeBehind().interval(ofMillis(20)).lease(ofSeconds(1)).start(writer);
        ChildJvm.stayUntilTheTestEnds();
      }
    }
  }

  private static Counters viewsOn(Cinnabar cinnabar) {
    return Counters.builder(cinnabar, "views").trackChanges().build();
  }

  @Test
  void documentedExample() throws SQLException {
    Database database = new Database("jdbc:h2:mem:example;DB_CLOSE_DELAY=-1");
    database.create();
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      var views = Counters.builder(cinnabar, "views").trackChanges().build();
      Flusher flusher = views.writeBehind().start(changes -> database.save(changes));
      views.add("post-1", 1);

      flusher.close();
      assertThat(database.totals()).isEqualTo(Map.of("post-1", 1L));
    }
  }

  @Test
  void totalsAreEqualAfterCrashesAndAnOutage(@TempDir Path signs) throws Exception {
    Database database = new Database("jdbc:h2:mem:views;DB_CLOSE_DELAY=-1");
    database.create();
    System.setProperty("h2.bindAddress", "127.0.0.1");
    Server h2 = Server.createTcpServer("-tcpPort", "0", "-tcpDaemon").start();
    Map<String, Long> expected = new ConcurrentHashMap<>();
    try (ServerProcess redis = ServerProcess.redis();
        CuttingProxy toH2 = CuttingProxy.to(h2.getPort());
        Cinnabar cinnabar = Cinnabar.open("redis://127.0.0.1:" + redis.port())) {
      String url = "jdbc:h2:tcp://127.0.0.1:" + toH2.port() + "/mem:views";
      Function<String, ChildJvm> flusher =
          mode ->
              ChildJvm.start(
                  FlushingProcess.class, "redis://127.0.0.1:" + redis.port(), url, signs, mode);
      Counters views = viewsOn(cinnabar);
      Random random = new Random(6);
      Callable<Long> view =
          () -> {
            String id = "post-" + random.nextInt(SUBJECTS);
            views.add(id, 3);
            LockSupport.parkNanos(500_000);
            return expected.merge(id, 3L, Long::sum);
          };

      try (Crowd<Long> visitors = Crowd.start(2, view)) {
        try (ChildJvm diesInItsWriter = flusher.apply("hang")) {
          patiently().until(() -> Files.exists(signs.resolve("hanging")));
        }
        try (ChildJvm survivor = flusher.apply("write")) {
          try (ChildJvm diesAtRandom = flusher.apply("write")) {
            patiently().until(() -> database.totals().size() > SUBJECTS / 2);
            toH2.goDown();
            patiently().until(() -> Files.exists(signs.resolve("failed")));
            visitors.awaitCalls(1_000);
            toH2.heal();
            visitors.awaitCalls(500);
          }
          visitors.awaitCalls(500);
          visitors.stop();
          patiently().until(() -> views.writeBehind().count() == 0);
        }
      }

      assertThat(database.totals()).isEqualTo(expected).isEqualTo(views.getAll(expected.keySet()));
    } finally {
      h2.stop();
    }
  }

  private static ConditionFactory patiently() {
    return await().pollInterval(ofMillis(20)).atMost(Crowd.PATIENCE);
  }
}
