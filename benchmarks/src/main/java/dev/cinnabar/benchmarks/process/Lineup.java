package dev.cinnabar.benchmarks.process;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** The subject and its peers, running with the same settings. The subject is always first. */
public final class Lineup implements AutoCloseable {
  /** Something to measure on one server. */
  public interface Trial<T> {
    T run(Server server) throws IOException, InterruptedException;
  }

  /** Something to do on one server. */
  public interface Step {
    void run(Server server) throws IOException, InterruptedException;
  }

  private final List<Server> servers = new ArrayList<>();

  /** Starts the programs, each with a new data directory under {@code parent}. */
  public Lineup(List<Program> programs, List<String> storage, Path parent) throws IOException {
    try {
      for (Program program : programs) {
        servers.add(new Server(program, storage, parent));
      }
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Does untimed work on all servers at once, and waits for the last. */
  public void prepare(Step step) throws InterruptedException {
    Trial<Server> trial =
        server -> {
          step.run(server);
          return server;
        };
    List<Callable<Server>> tasks = new ArrayList<>();
    servers.forEach(server -> tasks.add(() -> attempt(server, trial)));
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Server> outcome : threads.invokeAll(tasks)) {
        outcome.get();
      }
    } catch (ExecutionException e) {
      throw new IllegalStateException("Cannot prepare the servers", e.getCause());
    } finally {
      threads.shutdown();
    }
  }

  /**
   * Gives each server's results, round by round. The servers take turns and each round starts with
   * the next one, so that a drift in the machine's speed falls on all alike.
   */
  public <T> List<List<T>> interleave(int rounds, Trial<T> trial) throws InterruptedException {
    // One server's leftover work from the preparation must not slow another's first round.
    prepare(server -> server.usage().settledCpu());
    List<List<T>> results = new ArrayList<>();
    servers.forEach(server -> results.add(new ArrayList<>()));
    for (int round = 0; round < rounds; round++) {
      for (int turn = 0; turn < servers.size(); turn++) {
        int index = (round + turn) % servers.size();
        results.get(index).add(attempt(servers.get(index), trial));
      }
    }
    return results;
  }

  private static <T> T attempt(Server server, Trial<T> trial) throws InterruptedException {
    try {
      return trial.run(server);
    } catch (IOException | RuntimeException e) {
      throw new IllegalStateException(server.name() + " failed: " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    servers.forEach(Server::close);
  }
}
