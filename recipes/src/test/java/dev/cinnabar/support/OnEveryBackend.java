package dev.cinnabar.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * In place of {@code @Test}: runs a contract test on {@code mem:}, {@code file:}, a real Redis and
 * a real Cluster. The test, and any {@code @BeforeEach} method, may take its {@link Store}.
 *
 * <pre>{@code
 * @OnEveryBackend
 * void clientsShareACounter(Store store) {
 *   Counters.of(store.open(), "views").add("post", 1);
 *   assertThat(Counters.of(store.open(), "views").get("post")).isOne();
 * }
 * }</pre>
 *
 * <p>{@code -Dbackends=mem,file} narrows a run during development.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(EveryBackend.class)
public @interface OnEveryBackend {
  /**
   * Whether the engine runs on the machine's clock. By default it and its clients share a manual
   * clock, so a timed wait ends only when the test calls {@link Store#pass} or {@link
   * Store#eventually}.
   */
  boolean realTime() default false;
}
