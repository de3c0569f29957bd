package dev.cinnabar.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.coordination.InProgressException;
import dev.cinnabar.coordination.Lease;
import dev.cinnabar.coordination.LeaseLostException;
import dev.cinnabar.coordination.Locks;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.spring.store.CinnabarAutoConfiguration;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

@SpringBootTest(webEnvironment = WebEnvironment.NONE, properties = "patience=0s")
class AnnotationsTest {
  record Receipt(String account, long balance) {}

  @Configuration
  @Import({Database.class, Bank.class})
  @ImportAutoConfiguration({
    CinnabarAutoConfiguration.class,
    CinnabarAnnotationsAutoConfiguration.class
  })
  static class Application {
    @Bean
    ManualClock clock() {
      return new ManualClock(Instant.parse("2027-01-01T00:00:00Z"));
    }
  }

  static class Bank {
    @Autowired JdbcTemplate sql;

    @RateLimited(name = "deposits", key = "#account", limit = 100, period = "1m")
    @Idempotent(name = "deposits", key = "{#account, #requestId}")
    @Locked(name = "accounts", key = "#account")
    @Transactional
    public Receipt deposit(String account, String requestId, long cents) {
      long balance = balanceOf(account) + cents;
      sql.update("update balances set cents = ? where id = ?", balance, account);
      return new Receipt(account, balance);
    }

    public long balanceOf(String account) {
      return sql.queryForObject("select cents from balances where id = ?", Long.class, account);
    }

    @Locked(name = "accounts", key = "#p0", maxWait = "${patience}")
    @Transactional
    public <T> T whileLocked(String account, Supplier<T> work) {
      return work.get();
    }

    @Idempotent(name = "fees", key = "#id")
    @Locked(name = "accounts", key = "'ann'")
    @Transactional(propagation = Propagation.REQUIRES_NEW)
    public long chargeFee(String id, Runnable meanwhile) {
      sql.update("update balances set cents = cents - 1 where id = 'ann'");
      meanwhile.run();
      return balanceOf("ann");
    }

    @RateLimited(name = "codes", key = "#phone", limit = 2, period = "1m")
    public void sendCode(String phone) {}

    @Idempotent(name = "statements", key = "#id", retention = "1h")
    public List<Receipt> statement(String id, Supplier<List<Receipt>> work) {
      return work.get();
    }

    @Idempotent(name = "quotes", key = "#id", maxWait = "${patience}")
    public String quote(String id, String price) {
      return price;
    }

    @Idempotent(name = "letters", key = "#id")
    public void post(String id, List<String> sent) throws IOException {
      sent.add(id);
      if (sent.size() == 1) {
        throw new IOException("No stamp");
      }
    }
  }

  @Autowired Bank bank;
  @Autowired JdbcTemplate sql;
  @Autowired TransactionTemplate transactions;
  @Autowired Cinnabar cinnabar;
  @Autowired ManualClock clock;
  private Locks accounts;

  @BeforeEach
  void openAccount() {
    cinnabar.call("FLUSHALL");
    sql.update("merge into balances values ('ann', 0)");
    accounts = Locks.of(cinnabar, "accounts");
  }

  @Test
  void racingCallsAndTheirRepeatsLoseAndDoubleNothing() {
    var threads = new SimpleAsyncTaskExecutor();
    List<CompletableFuture<Receipt>> calls =
        IntStream.range(0, 40)
            .mapToObj(i -> threads.submitCompletable(() -> bank.deposit("ann", "r" + i / 2, 10)))
            .toList();

    assertThat(calls.stream().map(CompletableFuture::join).distinct()).hasSize(20);
    assertThat(bank.balanceOf("ann")).isEqualTo(200);
  }

  @Test
  void lockOutlastsTheMethodsTransaction() {
    List<Boolean> lockedAfterCommit = new ArrayList<>();
    bank.whileLocked(
        "ann",
        () -> {
          withTheEvictions(() -> lockedAfterCommit.add(accounts.isLocked("ann")));
          return null;
        });

    assertThat(lockedAfterCommit).containsExactly(true);
    assertThat(accounts.isLocked("ann")).isFalse();
  }

  @Test
  void lockOutlastsTheCallersTransaction() {
    transactions.executeWithoutResult(
        transaction -> {
          bank.deposit("ann", "first", 10);
          bank.deposit("ann", "second", 10);
          assertThat(accounts.isLocked("ann")).isTrue();
        });

    assertThat(accounts.isLocked("ann")).isFalse();
    assertThat(bank.balanceOf("ann")).isEqualTo(20);
  }

  @Test
  void lostLockRollsBackTheCallersTransaction() {
    assertThatThrownBy(
            () ->
                transactions.executeWithoutResult(
                    transaction -> {
                      bank.deposit("ann", "first", 10);
                      cinnabar.call("FLUSHALL");
                      clock.advance(Duration.ofMinutes(1));
                    }))
        .isInstanceOf(LeaseLostException.class);

    assertThat(bank.balanceOf("ann")).isZero();
  }

  @Test
  void lockOutlastsWhatElseWaitsForTheCallersTransaction() {
    List<Boolean> locked = new ArrayList<>();
    transactions.executeWithoutResult(
        transaction -> {
          bank.deposit("ann", "first", 10);
          withTheEvictions(() -> locked.add(accounts.isLocked("ann")));
          CallersTransaction.afterRollback(() -> locked.add(accounts.isLocked("ann")));
          transaction.setRollbackOnly();
        });

    assertThat(locked).containsExactly(true, true);
  }

  @Test
  void callThatCommittedThoughItLostItsLockDoesNotRunAgain() {
    Runnable loseLock =
        () ->
            cinnabar
                .call("KEYS", "cinnabar:lock:accounts:*")
                .asStrings()
                .forEach(key -> cinnabar.call("DEL", key));
    assertThatThrownBy(() -> bank.chargeFee("f", loseLock)).isInstanceOf(LeaseLostException.class);

    assertThat(bank.chargeFee("f", () -> {})).isEqualTo(-1);
    assertThat(bank.balanceOf("ann")).isEqualTo(-1);
  }

  @Test
  void lockedMethodsMayCallEachOther() {
    assertThat(bank.whileLocked("ann", () -> bank.deposit("ann", "inner", 5)).balance())
        .isEqualTo(5);
  }

  @Test
  void takenLockKeepsOutOnlyItsOwnKey() {
    try (Lease held = accounts.acquire("ann")) {
      assertThatThrownBy(() -> bank.whileLocked("ann", held::token))
          .isInstanceOf(LockTimeoutException.class)
          .hasMessageContaining("'ann' of 'accounts'");
      assertThat(bank.whileLocked("tom", () -> "ran")).isEqualTo("ran");
    }
  }

  @Test
  void failureReleasesTheLock() {
    assertThatThrownBy(() -> bank.whileLocked("ann", () -> List.of().iterator().next()))
        .isInstanceOf(NoSuchElementException.class);

    assertThat(accounts.isLocked("ann")).isFalse();
  }

  @Test
  void limitIsForEachKeyAndComesBack() {
    bank.sendCode("1");
    bank.sendCode("1");
    bank.sendCode("2");

    assertThatThrownBy(() -> bank.sendCode("1"))
        .isInstanceOfSatisfying(
            RateLimitedException.class, e -> assertThat(e.retryAfter()).hasMinutes(1));
    clock.advance(Duration.ofSeconds(61));
    bank.sendCode("1");
  }

  @Test
  void repeatGetsTheFirstResultInItsGenericTypeUntilTheRetentionEnds() {
    List<Receipt> first = List.of(new Receipt("ann", 1));
    bank.statement("s", () -> first);

    assertThat(bank.statement("s", List::of)).isEqualTo(first);
    clock.advance(Duration.ofMinutes(61));
    assertThat(bank.statement("s", List::of)).isEmpty();
  }

  @Test
  void callThatThrewRunsAgainAndOneThatReturnedDoesNot() throws IOException {
    List<String> sent = new ArrayList<>();

    assertThatThrownBy(() -> bank.post("letter", sent)).isInstanceOf(IOException.class);
    bank.post("letter", sent);
    bank.post("letter", sent);

    assertThat(sent).hasSize(2);
  }

  private void depositAndRollBack(String requestId) {
    transactions.executeWithoutResult(
        transaction -> {
          bank.deposit("ann", requestId, 10);
          transaction.setRollbackOnly();
        });
  }

  @Test
  void callThatItsCallerRolledBackRunsAgain() {
    depositAndRollBack("r");
    bank.deposit("ann", "r", 10);

    assertThat(bank.balanceOf("ann")).isEqualTo(10);
  }

  @Test
  void resultIsNeitherStoredNorSeenBeforeTheCallersCommit() {
    var threads = new SimpleAsyncTaskExecutor();
    transactions.executeWithoutResult(
        transaction -> {
          bank.quote("q", "first");
          assertThat(cinnabar.call("KEYS", "*:result").asStrings()).isEmpty();
          assertThatThrownBy(threads.submitCompletable(() -> bank.quote("q", "second"))::join)
              .hasCauseInstanceOf(InProgressException.class);
        });

    assertThat(bank.quote("q", "third")).isEqualTo("first");
  }

  @Test
  void repeatThatWaitsForACallersTransactionRunsIfThatRollsBack() {
    var threads = new SimpleAsyncTaskExecutor();
    CompletableFuture<Receipt> repeat =
        transactions.execute(
            transaction -> {
              bank.deposit("ann", "r", 10);
              transaction.setRollbackOnly();
              return threads.submitCompletable(() -> bank.deposit("ann", "r", 7));
            });

    assertThat(repeat.join().balance()).isEqualTo(7);
    assertThat(bank.balanceOf("ann")).isEqualTo(7);
  }

  @Test
  void repeatFromTheSameTransactionGetsTheResultAsItWasReturned() {
    Receipt receipt = new Receipt("ann", 1);
    transactions.executeWithoutResult(
        transaction -> {
          bank.statement("s", () -> new ArrayList<>(List.of(receipt))).clear();
          assertThat(bank.statement("s", List::of)).containsExactly(receipt);
        });

    assertThat(bank.statement("s", List::of)).containsExactly(receipt);
  }

  @Test
  void repeatThatHasSuspendedTheTransactionIsToldAtOnce() {
    var apart = new TransactionTemplate(transactions.getTransactionManager());
    apart.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    transactions.executeWithoutResult(
        transaction -> {
          Receipt first = bank.deposit("ann", "r", 10);
          assertThatThrownBy(() -> apart.execute(inner -> bank.deposit("ann", "r", 10)))
              .isInstanceOf(InProgressException.class);
          assertThat(bank.deposit("ann", "r", 10)).isEqualTo(first);
        });

    assertThat(bank.balanceOf("ann")).isEqualTo(10);
  }

  @Test
  void callRunsAgainInTheTransactionThatRolledItBackToASavepoint() {
    transactions.executeWithoutResult(
        transaction -> {
          Object savepoint = transaction.createSavepoint();
          bank.quote("q", "first");
          transaction.rollbackToSavepoint(savepoint);
          assertThat(bank.quote("q", "second")).isEqualTo("second");
        });

    assertThat(bank.quote("q", "third")).isEqualTo("second");
  }

  @Test
  void lostClaimRollsBackTheCallersTransaction() {
    assertThatThrownBy(
            () ->
                transactions.executeWithoutResult(
                    transaction -> {
                      sql.update("update balances set cents = 5");
                      bank.quote("q", "first");
                      cinnabar.call("FLUSHALL");
                      clock.advance(Duration.ofMinutes(1));
                    }))
        .isInstanceOf(LeaseLostException.class);

    assertThat(bank.balanceOf("ann")).isZero();
    assertThat(bank.quote("q", "second")).isEqualTo("second");
  }

  @Test
  void transactionOfUnknownOutcomeLeavesNoResultAndNoClaim() {
    transactions.executeWithoutResult(
        transaction -> {
          bank.quote("q", "first");
          TransactionSynchronizationManager.getSynchronizations()
              .forEach(each -> each.afterCompletion(TransactionSynchronization.STATUS_UNKNOWN));
        });

    assertThat(bank.quote("q", "second")).isEqualTo("second");
  }

  @Test
  void rolledBackRepeatDoesNotForgetTheFirstCall() {
    bank.deposit("ann", "r", 10);
    depositAndRollBack("r");
    bank.deposit("ann", "r", 10);

    assertThat(bank.balanceOf("ann")).isEqualTo(10);
  }

  @Test
  void callWithATransactionOfItsOwnOutlivesItsCallersRollback() {
    transactions.executeWithoutResult(
        transaction -> {
          bank.chargeFee("f", () -> {});
          transaction.setRollbackOnly();
        });
    bank.chargeFee("f", () -> {});

    assertThat(bank.balanceOf("ann")).isEqualTo(-1);
  }

  @Test
  void rollbackToASavepointForgetsOnlyTheCallsAfterIt() {
    var nested = new TransactionTemplate(transactions.getTransactionManager());
    nested.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);
    transactions.executeWithoutResult(
        whole -> {
          for (String id : List.of("first undone", "kept", "last undone")) {
            nested.executeWithoutResult(
                part -> {
                  bank.deposit("ann", id, 1);
                  if (id.endsWith("undone")) {
                    part.setRollbackOnly();
                  }
                });
          }
        });
    bank.deposit("ann", "first undone", 10);
    bank.deposit("ann", "kept", 100);
    bank.deposit("ann", "last undone", 1_000);

    assertThat(bank.balanceOf("ann")).isEqualTo(1_011);
  }

  @Test
  void missingKeyIsRefusedBeforeTheMethodRuns() {
    List<String> sent = new ArrayList<>();

    assertThatThrownBy(() -> bank.post(null, sent)).hasMessage("The key #id of post is null");
    assertThatThrownBy(() -> bank.post(" ", sent)).hasMessageContaining("blank");
    assertThatThrownBy(() -> bank.deposit("ann", null, 1)).hasMessageContaining("null");
    assertThatThrownBy(() -> bank.deposit("ann", "", 1)).hasMessageContaining("blank");
    assertThat(sent).isEmpty();
    assertThat(bank.balanceOf("ann")).isZero();
  }

  @Test
  void argumentThatLooksLikeAnExpressionStaysText() {
    String id = "#{1 + 1} ${patience}";
    assertThat(bank.whileLocked(id, () -> accounts.isLocked(id))).isTrue();
  }

  /** Runs an action at the point of a transaction's end where caches are brought up to date. */
  private static void withTheEvictions(Runnable action) {
    PendingEntries.of("a cache").orElseThrow().evict("an id", action);
  }
}
