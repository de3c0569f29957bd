package dev.cinnabar.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a method once for each key, by {@link dev.cinnabar.coordination.Once}. A repeat in any
 * process gets the stored result, read into the method's return type.
 *
 * <p>The result is stored after the method's transaction has committed, or the caller's that it has
 * joined. If the method throws, or that transaction rolls back, the next call runs it again.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface Idempotent {
  String name();

  /** A SpEL expression over the arguments. Include the user, or one could get another's result. */
  String key();

  /** How long a result is kept. */
  String retention() default "1d";

  /**
   * How long a repeat waits for a running call before it throws {@link
   * dev.cinnabar.coordination.InProgressException}.
   */
  String maxWait() default "1m";
}
