package dev.cinnabar.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method the handler of a {@link dev.cinnabar.messaging.JobQueue}. Its one parameter is the
 * payload, or a {@link dev.cinnabar.messaging.Job} of it. Returning finishes the job, after the
 * method's transaction has committed, and throwing fails the attempt. A job may come more than
 * once.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface JobListener {
  /** The queue's name. */
  String name();

  /** How many jobs this process runs at once. */
  int threads() default 1;

  /** How often the method may throw before a job is a dead letter. */
  int attempts() default 10;

  /** The wait after the first failure, which doubles after each further one. */
  String backoff() default "1s";

  /** The longest wait between attempts. */
  String maxBackoff() default "1h";
}
