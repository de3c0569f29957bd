package dev.cinnabar.spring;

import static java.util.Objects.requireNonNull;

import java.lang.annotation.Annotation;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.aopalliance.aop.Advice;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Pointcut;
import org.springframework.aop.PointcutAdvisor;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.aop.support.annotation.AnnotationMatchingPointcut;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.MethodClassKey;
import org.springframework.core.Ordered;

/**
 * Puts a guard around each method that has one annotation. The guards are built as the application
 * starts, so that a bad annotation stops it then.
 */
final class GuardAdvisor<A extends Annotation>
    implements PointcutAdvisor, Ordered, SmartInitializingSingleton {
  private final Class<A> annotation;
  private final BiFunction<A, BeanMethod, MethodInterceptor> newGuard;
  private final int order;
  private final ConfigurableListableBeanFactory beans;
  private final Map<MethodClassKey, MethodInterceptor> guards = new ConcurrentHashMap<>();
  private final MethodInterceptor advice = this::guard;

  GuardAdvisor(
      Class<A> annotation,
      BiFunction<A, BeanMethod, MethodInterceptor> newGuard,
      int order,
      ConfigurableListableBeanFactory beans) {
    this.annotation = annotation;
    this.newGuard = newGuard;
    this.order = order;
    this.beans = beans;
  }

  @Override
  public void afterSingletonsInstantiated() {
    BeanMethod.forEach(beans, annotation, (bean, method) -> method.read(annotation, newGuard));
  }

  private @Nullable Object guard(MethodInvocation call) throws Throwable {
    Class<?> beanClass = AopProxyUtils.ultimateTargetClass(requireNonNull(call.getThis()));
    MethodClassKey key = new MethodClassKey(call.getMethod(), beanClass);
    MethodInterceptor guard = guards.get(key);
    if (guard == null) {
      // Outside the map's lock, as it may create beans whose own guarded methods run.
      guard =
          new BeanMethod(
                  AopUtils.getMostSpecificMethod(call.getMethod(), beanClass), beanClass, beans)
              .read(annotation, newGuard);
      guards.put(key, guard);
    }
    return guard.invoke(call);
  }

  @Override
  public Pointcut getPointcut() {
    return new AnnotationMatchingPointcut(null, annotation, /* checkInherited= */ true);
  }

  @Override
  public Advice getAdvice() {
    return advice;
  }

  @Override
  public int getOrder() {
    return order;
  }
}
