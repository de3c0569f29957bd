package dev.cinnabar.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;

class StoreTest {
  @OnEveryBackend
  void clientsShareKeysThatExpireAsTimePasses(Store store) {
    String lasting = store.namespace() + ":张三";
    String brief = store.namespace() + ":brief";
    String hourly = store.namespace() + ":hourly";
    store.open().call("SET", lasting, "a");
    store.open().call("SET", hourly, "b", "EX", 3600);
    store.open().call("SET", brief, "c", "PX", 20);

    store.pass(Duration.ofMillis(21));

    assertThat(store.keys()).containsOnlyKeys(lasting, hourly);
    assertThat(store.keysWithoutTtl()).containsExactly(lasting);
  }

  @OnEveryBackend
  void timePassesUntilAnAssertionHolds(Store store) {
    store.open().call("SET", store.namespace() + ":brief", "a", "PX", 120);
    store.eventually(() -> assertThat(store.keys()).isEmpty());
  }
}
