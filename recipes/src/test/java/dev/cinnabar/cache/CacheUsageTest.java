package dev.cinnabar.cache;

import static dev.cinnabar.cache.CacheTest.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.cinnabar.Cinnabar;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The examples of docs/cache.md, and what is said to a caller who gets them wrong. */
class CacheUsageTest {
  record Product(String id) {}

  interface Database {
    Optional<Product> find(String id);
  }

  @AutoClose private final Cinnabar cinnabar = Cinnabar.open("mem:");
  private final Database database = id -> Optional.of(new Product(id));

  @Test
  void cacheExample() {
    var products = Cache.of(cinnabar, "products", Product.class, Duration.ofMinutes(30));
    Optional<Product> product = products.get("42", id -> database.find(id));
    products.invalidate("42"); // after the database has committed a change

    assertThat(product).contains(new Product("42"));
    assertThat(products.getIfPresent("42")).isEmpty();
  }

  @Test
  void builderExample() {
    Cache<Product> products =
        Cache.builder(cinnabar, "products", Product.class, Duration.ofMinutes(30))
            .refreshAhead(Duration.ofMinutes(5))
            .nearCache(10_000, Duration.ofMinutes(1))
            .build();

    assertThat(products.get("42", database::find)).contains(new Product("42"));
  }

  @Test
  void recordsExample() {
    record User(String name, String city, long visits) {}

    var users = Records.of(cinnabar, "users", User.class);
    users.put("ann", new User("Ann", null, 0));
    users.patch("ann", "city", "Oslo");
    OptionalLong visits = users.increment("ann", "visits", 1);
    Optional<String> city = users.field("ann", "city", String.class);

    assertThat(visits).hasValue(1);
    assertThat(city).contains("Oslo");
  }

  @Test
  void valuesExample() {
    var switches = Values.of(cinnabar, "switches", Boolean.class);
    switches.setIfAbsent("new-checkout", false);
    boolean changed = switches.compareAndSet("new-checkout", false, true);
    boolean on = switches.get("new-checkout").orElse(false);

    assertThat(changed).isTrue();
    assertThat(on).isTrue();
  }

  @Test
  void aBadOptionIsRefusedByName() {
    record Box<T>(T content) {}
    Duration tooShort = Duration.ofNanos(1);

    refused("ttl is PT0S", () -> Cache.of(cinnabar, "a", String.class, Duration.ZERO));
    refused("ttl is", () -> Records.of(cinnabar, "a", Product.class, tooShort));
    refused("ttl is", () -> Values.of(cinnabar, "a", Long.class).set("a", 1L, tooShort));
    refused("Box", () -> Records.of(cinnabar, "a", Box.class));
    refused("notFoundTtl is PT-1S", () -> texts(cinnabar).notFoundTtl(Duration.ofSeconds(-1)));
    refused("ttlSpread is NaN", () -> texts(cinnabar).ttlSpread(Double.NaN));
    refused("refreshAhead is PT1H", () -> texts(cinnabar).refreshAhead(Duration.ofHours(1)));
    refused("ttlSpread", () -> texts(cinnabar).refreshAhead(Duration.ofMinutes(55)).build());
    refused("maxEntries is 0", () -> texts(cinnabar).nearCache(0, Duration.ofHours(1)));
    refused("loadLease is", () -> texts(cinnabar).loadLease(tooShort));
    refused("maxWait is", () -> texts(cinnabar).maxWait(Duration.ofSeconds(Long.MAX_VALUE)));
  }

  private static void refused(String naming, ThrowingCallable call) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(naming);
  }

  @Test
  @SuppressWarnings("NullOptional") // The mistake under test.
  void aLoaderThatReturnsNullIsToldWhatToReturn() {
    assertThatNullPointerException()
        .isThrownBy(() -> texts(cinnabar).build().get("a", id -> null))
        .withMessageContaining("Optional.empty()");
  }
}
