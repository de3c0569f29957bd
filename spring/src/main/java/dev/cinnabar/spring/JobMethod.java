package dev.cinnabar.spring;

import dev.cinnabar.check.Require;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.messaging.Backoff;
import dev.cinnabar.messaging.Job;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.messaging.Worker;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.util.ReflectionUtils;

/** Carries out {@link JobListener}. */
final class JobMethod {
  private static final int MAX_THREADS = 1_000;

  private final String beanName;
  private final BeanMethod listener;
  private final boolean takesJob;
  private final int threads;
  private final JobQueue<Object> queue;

  JobMethod(String beanName, JobListener options, BeanMethod listener) {
    Method method = listener.method();
    if (method.getParameterCount() != 1) {
      throw new IllegalArgumentException("it needs one parameter: the payload, or a Job of it");
    }
    if (AnnotatedElementUtils.hasAnnotation(method, Async.class)
        || AnnotatedElementUtils.hasAnnotation(listener.beanClass(), Async.class)) {
      throw new IllegalArgumentException(
          "under @Async a job would count as done before it has run");
    }
    this.beanName = beanName;
    this.listener = listener;
    threads = Require.between("threads", options.threads(), 1, MAX_THREADS);
    ResolvableType parameter =
        ResolvableType.forType(listener.resolve(method.getGenericParameterTypes()[0]));
    takesJob = parameter.toClass() == Job.class;
    ResolvableType payload = takesJob ? parameter.getGeneric(0) : parameter;
    Backoff backoff =
        Backoff.doubling(
            listener.duration(options.backoff()), listener.duration(options.maxBackoff()));
    queue =
        JobQueue.builder(
                listener.cinnabar(),
                listener.text(options.name()),
                TypeOf.reflected(payload.getType()))
            .attempts(options.attempts())
            .backoff(backoff)
            .build();
  }

  /** The bean is called through its proxy, so that its transaction and guards apply. */
  Worker start() {
    Object bean = listener.beans().getBean(beanName);
    Method method = AopUtils.selectInvocableMethod(listener.method(), bean.getClass());
    ReflectionUtils.makeAccessible(method);
    return queue.work(
        threads,
        job -> {
          try {
            method.invoke(bean, takesJob ? job : job.payload());
          } catch (InvocationTargetException e) {
            ReflectionUtils.rethrowException(e.getTargetException());
          }
        });
  }
}
