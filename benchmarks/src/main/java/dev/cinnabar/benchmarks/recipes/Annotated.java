package dev.cinnabar.benchmarks.recipes;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.spring.CinnabarAnnotationsAutoConfiguration;
import dev.cinnabar.spring.CinnabarCacheAutoConfiguration;
import dev.cinnabar.spring.Idempotent;
import dev.cinnabar.spring.Locked;
import dev.cinnabar.spring.RateLimited;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** A Spring bean whose methods do, by annotation, what four of the jobs do by a recipe. */
public class Annotated {
  public static final List<Job<Annotated>> JOBS =
      List.of(
          CacheJobs.READ.beside("@Cacheable", Annotated::hit),
          CoordinationJobs.LOCK.beside("@Locked", bean -> Job.unanswered(bean::locked)),
          CoordinationJobs.RATE_LIMIT.beside("@RateLimited", bean -> Job.unanswered(bean::limited)),
          CoordinationJobs.ONCE.beside(
              "@Idempotent", bean -> id -> bean.once(Subjects.fresh(), id).id().equals(id)));

  @EnableCaching
  @ImportAutoConfiguration({
    CinnabarAnnotationsAutoConfiguration.class,
    CinnabarCacheAutoConfiguration.class
  })
  static final class Application {}

  /** Starts an application that has this bean. It leaves the Cinnabar open when it closes. */
  public static ConfigurableApplicationContext start(Cinnabar cinnabar) {
    var application = new AnnotationConfigApplicationContext();
    application.getBeanFactory().registerSingleton("cinnabar", cinnabar);
    application.register(Application.class, Annotated.class);
    application.refresh();
    return application;
  }

  /** A miss would load the wrong product. */
  private static Predicate<String> hit(Annotated bean) {
    Subjects.IDS.forEach(id -> bean.cached(id, id));
    return id -> bean.cached(id, "missed").id().equals(id);
  }

  @Cacheable(cacheNames = "annotated", key = "#p0")
  public Product cached(String key, String id) {
    return Product.withId(id);
  }

  @Locked(name = "annotated", key = "#p0")
  public void locked(String id) {}

  @RateLimited(name = "annotated", key = "#p0", limit = CoordinationJobs.LIMIT, period = "1s")
  public void limited(String id) {}

  @Idempotent(name = "annotated", key = "#p0", retention = "10s")
  public Product once(String request, String id) {
    return Product.withId(id);
  }
}
