package dev.cinnabar.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.keyspace.Journal;
import dev.cinnabar.engine.support.TestEngine;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SessionTest {
  @RegisterExtension final TestEngine test = new TestEngine();
  private final Session session = test.engine().session();

  @Test
  void repliesAreReadAsJavaValues() {
    assertThat(session.call("SET", "名", "张三").asString()).isEqualTo("OK");
    assertThat(session.call("GET", "名").asString()).isEqualTo("张三");
    assertThat(session.call("GET", "absent").isNull()).isTrue();
    assertThat(session.call("INCRBY", "n", Long.MIN_VALUE).asLong()).isEqualTo(Long.MIN_VALUE);
    session.call("ZADD", "z", 1.5, "a", Double.POSITIVE_INFINITY, "b");
    assertThat(session.call("ZSCORE", "z", "b").asDouble()).isInfinite();
    assertThat(session.call("ZRANGE", "z", 0, 0, "WITHSCORES").asStrings())
        .containsExactly("a", "1.5");
    session.call("HSET", "h", "age", 7);
    assertThat(session.call("HGETALL", "h").asMap().get("age").asLong()).isEqualTo(7);
  }

  @Test
  void errorsAndMistakesAreNamed() {
    session.call("SET", "k", "text");
    assertThatThrownBy(() -> session.call("LPUSH", "k", 1))
        .isInstanceOf(CommandException.class)
        .hasMessageStartingWith("WRONGTYPE");
    assertThatThrownBy(() -> session.call("GET", "k").asLong())
        .hasMessage("The reply is not an integer: text");
    assertThatThrownBy(() -> session.call("SET", "k", List.of()))
        .hasMessageStartingWith("Argument 2 is a java.util.");
  }

  @Test
  void errorInsideATransactionStaysAnElement() {
    session.call("MULTI");
    session.call("SET", "k", "text");
    session.call("INCR", "k");
    List<Result> results = session.call("EXEC").asList();
    assertThat(results.get(0).asString()).isEqualTo("OK");
    assertThat(results.get(1).isError()).isTrue();
    assertThatThrownBy(results.get(1)::asLong).isInstanceOf(CommandException.class);
  }

  @Test
  void callersArraysAreNeitherKeptNorChanged() {
    byte[] value = new byte[5000];
    session.call("SET", "k", value);
    value[0] = 1;
    session.call("SETRANGE", "k", 1, "x");
    assertThat(session.call("GET", "k").asBytes()).startsWith(0, 'x');
    assertThat(value).startsWith(1, 0);
  }

  @Test
  void blockedCallIsAnsweredByAnotherClient() throws Exception {
    FutureTask<Result> pop = new FutureTask<>(() -> session.call("BLPOP", "q", 0));
    startAndAwaitBlocked(pop);
    test.run("RPUSH q job");
    assertThat(pop.get().asStrings()).containsExactly("q", "job");
  }

  @Test
  void interruptEndsAWaitAndLosesNoElement() throws Exception {
    FutureTask<Boolean> pop =
        new FutureTask<>(() -> session.call("BLPOP", "q", 0).isNull() && Thread.interrupted());
    startAndAwaitBlocked(pop).interrupt();
    assertThat(pop.get()).isTrue();
    test.run("RPUSH q job");
    assertThat(session.call("LLEN", "q").asLong()).isOne();
  }

  @Test
  void closingTheEngineReleasesABlockedCallerAndRefusesLaterCalls() {
    FutureTask<Result> pop = new FutureTask<>(() -> session.call("BLPOP", "q", 0));
    startAndAwaitBlocked(pop);
    test.close();
    assertThatThrownBy(pop::get).hasCauseInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> test.engine().session().call("PING"))
        .hasMessage("The session is closed");
  }

  private Thread startAndAwaitBlocked(Runnable call) {
    Thread thread = new Thread(call);
    thread.start();
    await().until(() -> test.run("INFO clients").contains("blocked_clients:1"));
    return thread;
  }

  @Test
  void messagesArePolled() throws InterruptedException {
    assertThat(session.call("SUBSCRIBE", "news").isNull()).isTrue();
    test.run("PUBLISH news hello");
    assertThat(session.poll(Duration.ZERO).orElseThrow()).hasToString("[subscribe, news, 1]");
    assertThat(session.poll(Duration.ZERO).orElseThrow()).hasToString("[message, news, hello]");
    assertThat(session.poll(Duration.ZERO)).isEmpty();
  }

  @Test
  void subscriberThatNeverPollsIsClosed() {
    session.call("SUBSCRIBE", "news");
    IntStream.range(0, 40).forEach(i -> test.call("PUBLISH", "news", new byte[1 << 20]));
    assertThat(test.run("PUBLISH news late")).isEqualTo(":0");
  }

  @Test
  void threadsLoseNoIncrementWithSessionsOfTheirOwnOrShared() throws InterruptedException {
    List<Thread> threads =
        IntStream.range(0, 8)
            .mapToObj(i -> i % 2 == 0 ? session : test.engine().session())
            .map(
                own ->
                    new Thread(() -> IntStream.range(0, 5000).forEach(i -> own.call("INCR", "n"))))
            .toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    assertThat(session.call("GET", "n").asLong()).isEqualTo(40_000);
  }

  @Test
  void callAllRunsInOrderAndKeepsAnErrorAsAnElement() {
    Object[] increment = {"INCR", "n"};
    List<Result> results =
        session.callAll(List.of(increment, new Object[] {"LPOP", "n"}, increment));
    assertThat(results.get(0).asLong()).isOne();
    assertThatThrownBy(results.get(1)::asString).hasMessageStartingWith("WRONGTYPE");
    assertThat(results.get(2).asLong()).isEqualTo(2);

    assertThatThrownBy(() -> session.callAll(List.of(increment, new Object[0])))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(session.call("GET", "n").asLong()).isEqualTo(2);
  }

  @Test
  void callAllWaitsForTheDiskOnlyAfterTheLastCommand() {
    StalledDisk disk = new StalledDisk();
    test.engine().core().lock().run(() -> test.engine().core().keyspace().setJournal(disk));
    FutureTask<List<Result>> bulk =
        new FutureTask<>(() -> session.callAll(Collections.nCopies(3, new Object[] {"INCR", "n"})));
    new Thread(bulk).start();
    await().until(() -> disk.writes.get() == 3);
    assertThat(bulk).isNotDone();

    disk.synced.completeExceptionally(new IOException("full"));
    assertThatThrownBy(bulk::get).cause().hasMessageStartingWith("The log could not be written");
  }

  private static final class StalledDisk implements Journal {
    final AtomicInteger writes = new AtomicInteger();
    final CompletableFuture<?> synced = new CompletableFuture<>();

    @Override
    public void append(int database, byte[][] command) {
      writes.incrementAndGet();
    }

    @Override
    public void endUnit() {}

    @Override
    public CompletableFuture<?> commit() {
      return synced;
    }
  }

  @Test
  void strictSessionHoldsScriptsToTheirKeys() {
    Session strict = test.engine().strictSession();
    String script = "return redis.call('MSET', KEYS[1], 1, ARGV[1], 2)";
    assertThatThrownBy(() -> strict.call("EVAL", script, 1, "a", "b"))
        .hasMessageStartingWith("UNDECLARED The script touched b,");
    assertThat(session.call("DBSIZE").asLong()).isZero();
    assertThat(strict.call("EVAL", script, 2, "a", "b", "b").asString()).isEqualTo("OK");
    assertThat(session.call("EVAL", script, 1, "a", "c").asString()).isEqualTo("OK");
  }

  @Test
  void badSettingIsRefusedByName() {
    assertThatThrownBy(() -> Engine.builder().set("databases", "many").start())
        .hasMessage(
            "Bad value 'many' for 'databases': argument couldn't be parsed into an integer");
    assertThatThrownBy(() -> Engine.builder().set("colour", "red").start())
        .hasMessageContaining("'colour'");
  }
}
