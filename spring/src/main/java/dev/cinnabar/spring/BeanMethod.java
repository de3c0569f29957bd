package dev.cinnabar.spring;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils.MethodFilter;

/** A bean's annotated method, and what its annotation's attributes mean in the application. */
record BeanMethod(Method method, Class<?> beanClass, ConfigurableListableBeanFactory beans) {
  /** Visits each method with an annotation, by its bean's name, without creating a bean. */
  static void forEach(
      ConfigurableListableBeanFactory beans,
      Class<? extends Annotation> annotation,
      BiConsumer<String, BeanMethod> visitor) {
    MethodFilter annotated = method -> AnnotatedElementUtils.hasAnnotation(method, annotation);
    for (String name : beans.getBeanNamesForType(Object.class, true, false)) {
      Class<?> type =
          ScopedProxyUtils.isScopedTarget(name)
              ? null
              : AutoProxyUtils.determineTargetClass(beans, name);
      if (type != null && AnnotationUtils.isCandidateClass(type, annotation)) {
        Class<?> beanClass = ClassUtils.getUserClass(type);
        MethodIntrospector.selectMethods(beanClass, annotated)
            .forEach(method -> visitor.accept(name, new BeanMethod(method, beanClass, beans)));
      }
    }
  }

  /** Builds something from the method's annotation. A refusal names the method. */
  <A extends Annotation, T> T read(Class<A> type, BiFunction<A, BeanMethod, T> reader) {
    try {
      if ((method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL)) != 0) {
        throw new IllegalArgumentException(
            "Spring's proxies pass over a private, static or final method");
      }
      if (isAsynchronous(method.getReturnType())) {
        throw new IllegalArgumentException(
            "a method that returns a %s may end before its work does"
                .formatted(method.getReturnType().getSimpleName()));
      }
      A annotation = AnnotatedElementUtils.findMergedAnnotation(method, type);
      return reader.apply(requireNonNull(annotation), this);
    } catch (RuntimeException e) {
      throw new IllegalStateException(
          "@%s on %s cannot work: %s".formatted(type.getSimpleName(), this, e.getMessage()), e);
    }
  }

  private static boolean isAsynchronous(Class<?> type) {
    return Future.class.isAssignableFrom(type)
        || ReactiveAdapterRegistry.getSharedInstance().getAdapter(type) != null;
  }

  Cinnabar cinnabar() {
    return beans.getBean(Cinnabar.class);
  }

  /** With its placeholders filled in. */
  String text(String attribute) {
    return requireNonNull(beans.resolveEmbeddedValue(attribute));
  }

  Duration duration(String attribute) {
    return DurationStyle.detectAndParse(text(attribute));
  }

  KeyExpression key(String attribute) {
    return new KeyExpression(attribute, method, beans);
  }

  /** With the type variables that the bean's class fixes filled in. */
  Type resolve(Type declared) {
    return GenericTypeResolver.resolveType(declared, beanClass);
  }

  @Override
  public String toString() {
    return ClassUtils.getQualifiedMethodName(method, beanClass);
  }
}
