package dev.cinnabar.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a method under one of the {@link dev.cinnabar.coordination.Locks} of a name, which one
 * thread of all processes holds at a time.
 *
 * <p>The lock is taken before the method's transaction begins and released after it ends. If the
 * caller has a transaction, the lock is held until that ends. A thread may enter again under a lock
 * that it holds through this annotation.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface Locked {
  String name();

  /** A SpEL expression over the arguments, such as {@code #order.id}. Empty is one lock for all. */
  String key() default "";

  /** How long a call waits before it throws {@link LockTimeoutException}. */
  String maxWait() default "30s";
}
