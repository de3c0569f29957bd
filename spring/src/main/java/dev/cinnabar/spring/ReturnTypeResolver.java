package dev.cinnabar.spring;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.cache.Cache;
import org.springframework.cache.interceptor.CacheEvictOperation;
import org.springframework.cache.interceptor.CacheOperationInvocationContext;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.cache.interceptor.CacheableOperation;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.MethodClassKey;
import org.springframework.core.ReactiveAdapter;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.core.ResolvableType;

/**
 * Gives each cached method a view of its caches in its own return type. Spring's {@code get} names
 * no type, which is why other providers trust the stored bytes to name one.
 */
final class ReturnTypeResolver implements CacheResolver {
  private final RecipeCaches caches;
  private final Map<MethodClassKey, Type> types = new ConcurrentHashMap<>();

  ReturnTypeResolver(RecipeCaches caches) {
    this.caches = caches;
  }

  @Override
  public Collection<? extends Cache> resolveCaches(CacheOperationInvocationContext<?> call) {
    List<NamedCache> named =
        call.getOperation().getCacheNames().stream().map(caches::getCache).toList();
    if (call.getOperation() instanceof CacheEvictOperation) {
      return named;
    }
    Class<?> beanClass = AopProxyUtils.ultimateTargetClass(call.getTarget());
    Type type =
        types.computeIfAbsent(
            new MethodClassKey(call.getMethod(), beanClass),
            absent -> cachedType(call.getMethod(), beanClass));
    boolean fills = call.getOperation() instanceof CacheableOperation;
    return named.stream().map(cache -> cache.viewOf(type, fills)).toList();
  }

  /** Spring caches what is inside an Optional, a future or a Mono, and a Flux as a list. */
  private static Type cachedType(Method method, Class<?> beanClass) {
    Type declared = AopUtils.getMostSpecificMethod(method, beanClass).getGenericReturnType();
    ResolvableType type =
        ResolvableType.forType(GenericTypeResolver.resolveType(declared, beanClass));
    ReactiveAdapter later = ReactiveAdapterRegistry.getSharedInstance().getAdapter(type.toClass());
    if (later == null && type.toClass() != Optional.class) {
      return type.toClass() == void.class ? Void.class : type.getType();
    }
    ResolvableType inner = type.getGeneric(0);
    return later != null && later.isMultiValue()
        ? ResolvableType.forClassWithGenerics(List.class, inner).getType()
        : inner.getType();
  }
}
