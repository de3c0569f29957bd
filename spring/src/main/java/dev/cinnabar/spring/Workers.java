package dev.cinnabar.spring;

import dev.cinnabar.messaging.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.task.SimpleAsyncTaskExecutor;

/**
 * Runs the {@link JobListener} methods. They start last and stop first, in the default phase, so a
 * running job still has its database, its executors and Spring Data Redis.
 */
final class Workers implements SmartLifecycle, SmartInitializingSingleton {
  private final ConfigurableApplicationContext application;
  private final JobProperties properties;
  private final List<JobMethod> methods = new ArrayList<>();
  private final List<Worker> workers = new ArrayList<>();
  private volatile boolean running;

  Workers(ConfigurableApplicationContext application, JobProperties properties) {
    this.application = application;
    this.properties = properties;
  }

  @Override
  public void afterSingletonsInstantiated() {
    BeanMethod.forEach(application.getBeanFactory(), JobListener.class, this::add);
  }

  private void add(String bean, BeanMethod method) {
    methods.add(method.read(JobListener.class, (options, it) -> new JobMethod(bean, options, it)));
  }

  @Override
  public synchronized void start() {
    running = true;
    if (properties.enabled()) {
      methods.forEach(method -> workers.add(method.start()));
    }
  }

  /** All stop at once: in turn, the last would take new jobs while the first finishes. */
  @Override
  public synchronized void stop() {
    if (application.isClosed()) {
      workers.addAll(workerBeans());
    }
    SimpleAsyncTaskExecutor threads = new SimpleAsyncTaskExecutor("cinnabar-stop-");
    workers.stream()
        .map(worker -> threads.submitCompletable(() -> worker.stop(properties.grace())))
        .toList()
        .forEach(CompletableFuture::join);
    workers.clear();
    running = false;
  }

  /** The application's own. They cannot start again, so a mere pause leaves them running. */
  private List<Worker> workerBeans() {
    ConfigurableListableBeanFactory beans = application.getBeanFactory();
    List<Worker> found = new ArrayList<>();
    for (String name : beans.getBeanNamesForType(Worker.class, false, false)) {
      if (beans.getSingleton(name) instanceof Worker worker) {
        found.add(worker);
      }
    }
    return found;
  }

  @Override
  public boolean isRunning() {
    return running;
  }
}
