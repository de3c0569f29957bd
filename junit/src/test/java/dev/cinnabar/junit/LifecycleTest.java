package dev.cinnabar.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which parts of a test class see which engine. */
class LifecycleTest {
  private static final String NEW_YEAR = "2030-01-01T00:00:00Z";

  @Retention(RetentionPolicy.RUNTIME)
  @WithCinnabar(cluster = true)
  @interface OnCluster {}

  @WithCinnabar(time = NEW_YEAR)
  abstract static class Base {}

  private static void visit(Cinnabar cinnabar, String place) {
    cinnabar.call("APPEND", "visits", place + " ");
  }

  private static String visits(Cinnabar cinnabar) {
    return cinnabar.call("GET", "visits").asString().strip();
  }

  @Test
  @OnCluster
  void annotationComposes(TestEngine engine) {
    assertThat(engine.uri()).startsWith("redis-cluster://127.0.0.1:");
  }

  @Nested
  class Subclass extends Base {
    @Test
    void inheritsTheAnnotation(TestEngine engine) {
      assertThat(engine.clock().instant()).isEqualTo(NEW_YEAR);
    }
  }

  @Nested
  @WithCinnabar(time = NEW_YEAR)
  class EngineForEachTest {
    private final Cinnabar ofConstructor;

    EngineForEachTest(Cinnabar cinnabar) {
      ofConstructor = cinnabar;
      visit(cinnabar, "constructor");
    }

    @BeforeEach
    void before(TestEngine engine) {
      visit(engine.cinnabar(), "before");
    }

    @AfterEach
    void after(Cinnabar cinnabar) {
      assertThat(cinnabar).isSameAs(ofConstructor);
      assertThat(visits(cinnabar)).startsWith("constructor before");
    }

    @RepeatedTest(2)
    void repetitionIsFresh(Cinnabar cinnabar) {
      assertThat(visits(cinnabar)).isEqualTo("constructor before");
    }

    @ParameterizedTest
    @ValueSource(strings = {"one", "two"})
    void invocationIsFresh(String word, Cinnabar cinnabar) {
      visit(cinnabar, word);
      assertThat(visits(cinnabar)).isEqualTo("constructor before " + word);
    }

    @Test
    @WithCinnabar(time = "2040-01-01T00:00:00Z")
    void methodsOptionsWin(TestEngine engine) {
      assertThat(engine.clock().instant()).isEqualTo(Instant.parse("2040-01-01T00:00:00Z"));
    }

    @Nested
    class Inner {
      @RepeatedTest(2)
      void sharesTheEngineWithItsOuterInstance(TestEngine engine) {
        assertThat(visits(engine.cinnabar())).isEqualTo("constructor before");
        assertThat(engine.clock().instant()).isEqualTo(NEW_YEAR);
      }
    }
  }

  @Nested
  @WithCinnabar
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  class OneInstance {
    private TestEngine previous;

    @RepeatedTest(2)
    void stillGetsAFreshEngineAndTheLastIsClosed(TestEngine engine) {
      assertThat(engine.cinnabar().call("INCR", "n").asLong()).isEqualTo(1);
      if (previous != null) {
        assertThatThrownBy(previous::port).hasMessageContaining("closed");
      }
      previous = engine;
    }
  }

  @Nested
  @WithCinnabar(shared = true)
  class SharedEngine {
    @BeforeAll
    static void fill(Cinnabar cinnabar) {
      visit(cinnabar, "all");
    }

    @AfterAll
    static void isStillOpen(Cinnabar cinnabar) {
      assertThat(visits(cinnabar)).startsWith("all");
    }

    @Test
    void seesWhatBeforeAllWrote(Cinnabar cinnabar) {
      assertThat(visits(cinnabar)).isEqualTo("all");
    }

    @Test
    @WithCinnabar
    void methodCanHaveItsOwn(Cinnabar cinnabar) {
      assertThat(cinnabar.call("DBSIZE").asLong()).isZero();
    }

    @Nested
    class Inner {
      @Test
      void seesItToo(Cinnabar cinnabar) {
        assertThat(visits(cinnabar)).isEqualTo("all");
      }
    }
  }
}
