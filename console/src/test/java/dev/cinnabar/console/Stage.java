package dev.cinnabar.console;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.testing.RedisCluster;
import dev.cinnabar.testing.RedisSentinel;
import dev.cinnabar.testing.ServerProcess;
import java.util.function.Supplier;

/** A new store, a client of it that may do everything, and a console. */
public final class Stage implements AutoCloseable {
  public enum Kind {
    ENGINE,
    REDIS,
    SENTINEL,
    CLUSTER
  }

  public final Supplier<Cinnabar.Builder> store;
  public final Cinnabar admin;

  final WebConsole console;
  final Visitor visitor;

  private final Runnable stopStore;

  private Stage(Supplier<Cinnabar.Builder> store, Runnable stopStore) {
    this.store = store;
    this.stopStore = stopStore;
    admin = store.get().open();
    console = WebConsole.builder(store).start(0);
    visitor = Visitor.of(console);
  }

  public static Stage on(Kind kind) {
    if (kind == Kind.ENGINE) {
      Engine engine = Engine.inMemory();
      return new Stage(() -> Cinnabar.builder(engine), engine::close);
    }
    if (kind == Kind.REDIS) {
      ServerProcess redis = ServerProcess.redis();
      return new Stage(() -> Cinnabar.builder("redis://127.0.0.1:" + redis.port()), redis::close);
    }
    if (kind == Kind.SENTINEL) {
      RedisSentinel sentinel = RedisSentinel.start();
      return new Stage(() -> Cinnabar.builder(sentinel.uri()), sentinel::close);
    }
    RedisCluster cluster = RedisCluster.start();
    return new Stage(() -> Cinnabar.builder(cluster.uri()), cluster::close);
  }

  /** Runs a command on every primary. */
  public void everywhere(String line) {
    admin.primaries().forEach(primary -> primary.call((Object[]) line.split(" ")));
  }

  void stopStore() {
    stopStore.run();
  }

  @Override
  public void close() {
    console.close();
    admin.close();
    stopStore.run();
  }
}
