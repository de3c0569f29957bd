package dev.cinnabar.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets a method run only so often for each key, across all processes, by the sliding window of
 * {@link dev.cinnabar.coordination.RateLimiter}. A call over the limit throws {@link
 * RateLimitedException}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface RateLimited {
  String name();

  /** A SpEL expression over the arguments, such as {@code #user}. Empty is one limit for all. */
  String key() default "";

  /** The most calls in one period. */
  long limit();

  /** Such as {@code 1m}. */
  String period();

  /** How long a call may wait for a permit. */
  String maxWait() default "0s";
}
