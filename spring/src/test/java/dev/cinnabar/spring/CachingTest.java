package dev.cinnabar.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.spring.store.CinnabarAutoConfiguration;
import dev.cinnabar.testing.ServerProcess;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.transaction.support.TransactionTemplate;
import reactor.core.publisher.Flux;

@SpringBootTest(webEnvironment = WebEnvironment.NONE, properties = "cinnabar.cache.ttls.stock=1m")
@ExtendWith(OutputCaptureExtension.class)
class CachingTest {
  private static final Product TEA =
      new Product(1, new BigDecimal("2.50"), LocalDateTime.of(2027, 1, 1, 9, 0), Set.of("hot"));
  private static final Product DEARER = new Product(1, BigDecimal.TEN, TEA.added(), TEA.tags());

  record Product(long id, BigDecimal price, LocalDateTime added, Set<String> tags) {}

  public static class Animal {
    public String name = "Rex";
    String unseen;
  }

  public static class Dog extends Animal {}

  @Configuration
  @Import({Database.class, Catalogue.class})
  @ImportAutoConfiguration({CinnabarAutoConfiguration.class, CinnabarCacheAutoConfiguration.class})
  static class Application {
    @Bean
    ManualClock clock() {
      return new ManualClock(Instant.parse("2027-01-01T00:00:00Z"));
    }
  }

  abstract static class Finder<T> {
    @Cacheable(cacheNames = "products", key = "'all'")
    public Map<Long, List<T>> all(Supplier<Map<Long, List<T>>> database) {
      return database.get();
    }
  }

  @EnableCaching
  static class Catalogue extends Finder<Product> {
    @Cacheable(cacheNames = "products", key = "#id", sync = true)
    public Optional<Product> find(long id, Callable<Product> database) throws Exception {
      return Optional.ofNullable(database.call());
    }

    @Cacheable(cacheNames = "products", key = "#id")
    public Product get(long id, Supplier<Product> database) {
      return database.get();
    }

    @CachePut(cacheNames = "products", key = "#product.id")
    public Product save(Product product) {
      return product;
    }

    @CacheEvict("products")
    public void remove(long id) {}

    @CacheEvict(cacheNames = "products", allEntries = true)
    public void removeAll() {}

    @Cacheable(cacheNames = "stock", key = "#id")
    public long stock(long id, long actual) {
      return actual;
    }

    @Cacheable(cacheNames = "later", key = "'one'", sync = true)
    public CompletableFuture<Product> later(CompletableFuture<Product> database) {
      return database;
    }

    @Cacheable(cacheNames = "later", key = "'many'")
    public Flux<Product> stream(Product... products) {
      return Flux.just(products);
    }

    @Cacheable(cacheNames = "animals", key = "'pet'", sync = true)
    public Animal pet(Animal animal) {
      return animal;
    }

    @Cacheable("tags")
    public Set<String> tagsOf(String product) {
      return Set.of();
    }

    @Cacheable("tags")
    public Set<String> allTags() {
      return Set.of("hot");
    }

    @Cacheable(cacheNames = "tags", key = "'top'")
    public Set<String> topTags(String... ranked) {
      return new LinkedHashSet<>(List.of(ranked));
    }

    @Cacheable(cacheNames = "anything", key = "'it'")
    public Object anything(Object value) {
      return value;
    }
  }

  @Autowired Catalogue catalogue;
  @Autowired CacheManager caches;
  @Autowired Cinnabar cinnabar;
  @Autowired ManualClock clock;
  @Autowired TransactionTemplate transactions;

  @BeforeEach
  void empty() {
    cinnabar.call("FLUSHALL");
  }

  @Test
  void eachMethodReadsItsOwnGenericType() throws Exception {
    Map<Long, List<Product>> all = Map.of(7L, List.of(TEA), 8L, List.of());
    catalogue.all(() -> all);
    catalogue.get(1, () -> TEA);

    assertThat(catalogue.all(Map::of)).isEqualTo(all);
    assertThat(catalogue.get(1, () -> DEARER)).isEqualTo(TEA);
    assertThat(catalogue.find(1, () -> DEARER)).contains(TEA);
  }

  @Test
  void nullIsCached() throws Exception {
    catalogue.get(1, () -> null);
    catalogue.find(2, () -> null);

    assertThat(catalogue.get(1, () -> TEA)).isNull();
    assertThat(catalogue.find(2, () -> TEA)).isEmpty();
  }

  @Test
  void putEvictAndClearTakeEffect() {
    catalogue.save(TEA);
    assertThat(catalogue.get(1, () -> DEARER)).isEqualTo(TEA);
    catalogue.remove(1);
    assertThat(catalogue.get(1, () -> DEARER)).isEqualTo(DEARER);
    catalogue.removeAll();
    assertThat(catalogue.get(1, () -> TEA)).isEqualTo(TEA);
  }

  @Test
  void eachCacheHasItsTtl() {
    catalogue.stock(1, 5);
    catalogue.save(TEA);
    assertThat(catalogue.stock(1, 4)).isEqualTo(5);

    clock.advance(Duration.ofSeconds(61));
    assertThat(catalogue.stock(1, 4)).isEqualTo(4);
    assertThat(catalogue.get(1, () -> DEARER)).isEqualTo(TEA);
    clock.advance(Duration.ofMinutes(30));
    assertThat(catalogue.get(1, () -> DEARER)).isEqualTo(DEARER);
  }

  @Test
  void syncLoadsOnceForACrowd() {
    AtomicInteger arrived = new AtomicInteger();
    AtomicInteger loads = new AtomicInteger();
    Callable<Product> database =
        () -> {
          loads.incrementAndGet();
          await().atMost(Duration.ofMinutes(1)).until(() -> arrived.get() == 8);
          return TEA;
        };
    Callable<Optional<Product>> caller =
        () -> {
          arrived.incrementAndGet();
          return catalogue.find(1, database);
        };
    var threads = new SimpleAsyncTaskExecutor();
    var calls = IntStream.range(0, 8).mapToObj(i -> threads.submitCompletable(caller)).toList();

    assertThat(calls).allSatisfy(call -> assertThat(call.join()).contains(TEA));
    assertThat(loads).hasValue(1);
  }

  @Test
  void syncPassesOnACheckedExceptionAndStoresNothingStale() throws Exception {
    IOException failure = new IOException("No database");
    assertThatThrownBy(
            () ->
                catalogue.find(
                    1,
                    () -> {
                      throw failure;
                    }))
        .isSameAs(failure);
    catalogue.find(
        1,
        () -> {
          catalogue.remove(1);
          return TEA;
        });

    assertThat(catalogue.find(1, () -> DEARER)).contains(DEARER);
  }

  @Test
  void plainLoadDoesNotOutliveAChangeThatOvertookIt() {
    List<Runnable> changes =
        List.of(() -> catalogue.remove(1), catalogue::removeAll, () -> catalogue.save(DEARER));
    for (Runnable change : changes) {
      catalogue.remove(1);
      catalogue.get(1, () -> teaAfter(change));

      assertThat(catalogue.get(1, () -> DEARER)).isEqualTo(DEARER);
    }
  }

  @Test
  void plainLoadOutlivesAChangeOfAnotherEntry() {
    catalogue.get(1, () -> teaAfter(() -> catalogue.remove(2)));

    assertThat(catalogue.get(1, () -> DEARER)).isEqualTo(TEA);
    clock.advance(Duration.ofDays(2));
    assertThat(cinnabar.call("DBSIZE").asLong()).isZero();
  }

  private static Product teaAfter(Runnable meanwhile) {
    meanwhile.run();
    return TEA;
  }

  @Test
  void textCannotReachTheEntryOfAKeyWithOtherParts() {
    assertThat(catalogue.tagsOf("[]")).isEmpty();
    assertThat(catalogue.allTags()).containsExactly("hot");
  }

  @Test
  void orderedSetIsCachedInItsOrder() {
    catalogue.topTags("c", "a", "b");

    assertThat(catalogue.topTags("uncached")).containsExactly("c", "a", "b");
  }

  @Test
  void futuresAndFluxesAreCached() {
    IOException failure = new IOException("No database");
    assertThatThrownBy(catalogue.later(CompletableFuture.failedFuture(failure))::join)
        .cause()
        .isSameAs(failure);
    catalogue.later(CompletableFuture.completedFuture(TEA)).join();
    catalogue.stream(TEA, DEARER).blockLast();

    assertThat(catalogue.later(CompletableFuture.completedFuture(DEARER)).join()).isEqualTo(TEA);
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> assertThat(catalogue.stream().toIterable()).containsExactly(TEA, DEARER));
  }

  @Test
  void valueThatWouldComeBackChangedIsNotCached(CapturedOutput log) {
    Animal secretive = new Animal();
    secretive.unseen = "kept";

    for (int call = 0; call < 2; call++) {
      assertThat(catalogue.pet(new Dog())).isInstanceOf(Dog.class);
      assertThat(catalogue.pet(secretive).unseen).isEqualTo("kept");
      assertThat(catalogue.anything(TEA)).isEqualTo(TEA);
      assertThat(catalogue.anything(List.of(1L))).isEqualTo(List.of(1L));
    }

    assertThat(log.getOut()).containsOnlyOnce("The cache animals skips values");
    catalogue.pet(new Animal());
    assertThat(catalogue.pet(secretive).unseen).as("a plain one is cached").isNull();
  }

  @Test
  void storedBytesCannotChooseAClass() {
    catalogue.anything("text");
    byte[] key = cinnabar.call("KEYS", "cinnabar:cache:anything:*:it").get(0).asBytes();
    String entry = new String(cinnabar.call("GET", key).asBytes(), UTF_8);
    cinnabar.call("SET", key, entry.replace("\"text\"", "{\"@class\":\"java.util.Date\"}"));

    assertThat(catalogue.anything("text")).isEqualTo(Map.of("@class", "java.util.Date"));
  }

  @Test
  void transactionLeavesNothingStaleBehind() {
    transactions.executeWithoutResult(
        transaction -> {
          catalogue.save(DEARER);
          transaction.setRollbackOnly();
        });
    assertThat(catalogue.get(1, () -> TEA)).isEqualTo(TEA);

    transactions.executeWithoutResult(
        transaction -> {
          catalogue.remove(1);
          CompletableFuture.supplyAsync(() -> catalogue.get(1, () -> TEA)).join();
        });
    assertThat(catalogue.get(1, () -> DEARER)).isEqualTo(DEARER);
  }

  @Test
  void othersSeeATransactionsValuesOnlyOnceItHasCommitted() {
    transactions.executeWithoutResult(
        transaction -> {
          catalogue.save(DEARER);
          catalogue.stock(7, 1);
          assertThat(elsewhere(() -> catalogue.get(1, () -> TEA))).isEqualTo(TEA);
          assertThat(elsewhere(() -> caches.getCache("stock").get(7L))).isNull();
          assertThat(catalogue.get(1, () -> null)).isEqualTo(DEARER);
          assertThat(catalogue.stock(7, 2)).isEqualTo(1);
        });
    assertThat(catalogue.get(1, () -> null)).isEqualTo(DEARER);
    assertThat(catalogue.stock(7, 3)).isEqualTo(1);
  }

  @Test
  void transactionLoadsForItselfWhatItHasEvicted() {
    Cache products = caches.getCache("products");
    for (Runnable removal : List.<Runnable>of(() -> catalogue.remove(1), catalogue::removeAll)) {
      transactions.executeWithoutResult(
          transaction -> {
            catalogue.save(TEA);
            removal.run();
            assertThat(elsewhere(() -> catalogue.get(1, () -> TEA))).isEqualTo(TEA);
            assertThat(products.get(1L, () -> DEARER)).isEqualTo(DEARER);
            assertThat(catalogue.get(1, () -> null)).isEqualTo(DEARER);
            assertThat(elsewhere(() -> catalogue.get(1, () -> null))).isEqualTo(TEA);
          });
      assertThat(products.get(1L, Product.class)).isNull();
    }
  }

  @Test
  void putThatIsRolledBackToASavepointIsNeverSeen() {
    transactions.executeWithoutResult(
        transaction -> {
          Object savepoint = transaction.createSavepoint();
          catalogue.save(DEARER);
          transaction.rollbackToSavepoint(savepoint);
        });
    assertThat(catalogue.get(1, () -> TEA)).isEqualTo(TEA);
  }

  private static <T> T elsewhere(Supplier<T> call) {
    return CompletableFuture.supplyAsync(call).join();
  }

  @Test
  void cacheCanBeCalledDirectly() {
    Cache lists = caches.getCache("lists");
    assertThat(lists.get("a", () -> List.of(TEA))).containsExactly(TEA);
    assertThat(lists.putIfAbsent("a", List.of(DEARER)).get()).isEqualTo(List.of(TEA));
    assertThat(lists.putIfAbsent("b", List.of(DEARER))).isNull();
    assertThat(lists.get("b").get()).isEqualTo(List.of(DEARER));
    assertThat(lists.get("c")).isNull();

    catalogue.all(Map::of);
    catalogue.save(TEA);
    assertThat(caches.getCache("products").get(1L, Product.class)).isEqualTo(TEA);
    assertThat(caches.getCacheNames()).contains("lists", "products");
  }

  @Test
  void cachedMethodsRunWhileTheStoreIsDown() {
    try (ServerProcess redis = ServerProcess.redis()) {
      Applications.plain()
          .withPropertyValues("cinnabar.uri=redis://127.0.0.1:" + redis.port())
          .withUserConfiguration(Catalogue.class)
          .run(
              app -> {
                Catalogue remote = app.getBean(Catalogue.class);
                remote.save(TEA);
                assertThat(remote.get(1, () -> DEARER)).isEqualTo(TEA);
                redis.process().destroyForcibly().waitFor();

                assertThat(remote.get(1, () -> DEARER)).isEqualTo(DEARER);
                assertThat(remote.find(1, () -> DEARER)).contains(DEARER);
              });
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"spring.cache.type=redis", "spring.cache.redis.time-to-live=1m"})
  void applicationThatSetUpAProviderKeepsIt(String setting) {
    Applications.inMemory()
        .withPropertyValues(setting)
        .withUserConfiguration(Catalogue.class)
        .run(
            app -> {
              app.getBean(Catalogue.class).stock(1, 5);
              Cinnabar store = app.getBean(Cinnabar.class);
              await().until(() -> store.call("EXISTS", "stock::1").asBoolean());
              assertThat(app.getBean(CacheManager.class)).isInstanceOf(RedisCacheManager.class);
            });
  }
}
