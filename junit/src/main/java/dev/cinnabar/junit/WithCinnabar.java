package dev.cinnabar.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test a fresh engine, through parameters of type {@link dev.cinnabar.Cinnabar} or
 * {@link TestEngine}. A test, its constructors, and its {@code @BeforeEach} and {@code @AfterEach}
 * methods all get the same one.
 *
 * <p>The nearest annotation counts, with all its options: the method's, then the class's, then that
 * of an enclosing class.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(CinnabarExtension.class)
public @interface WithCinnabar {
  /** Decides the engine's random picks, such as {@code SPOP}'s, and the order of its scans. */
  long seed() default Choices.DEFAULT_SEED;

  /** Where the clock starts, as in {@code 2027-01-01T00:00:00Z}. The default is the present. */
  String time() default "";

  /** Has the clock run. By default it stands still, except in {@link TestEngine#advance}. */
  boolean ticking() default false;

  /** Answers as a Cluster of one node, which refuses keys that span slots. */
  boolean cluster() default false;

  /** Each the name and value of a directive of {@code redis.conf}: {@code "maxmemory 10mb"}. */
  String[] settings() default {};

  /**
   * One engine for all tests of this class and of its nested classes, and for {@code @BeforeAll}.
   */
  boolean shared() default false;
}
