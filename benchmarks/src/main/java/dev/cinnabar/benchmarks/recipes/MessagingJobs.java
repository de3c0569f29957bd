package dev.cinnabar.benchmarks.recipes;

import static dev.cinnabar.benchmarks.recipes.Job.unanswered;
import static dev.cinnabar.benchmarks.recipes.Subjects.kept;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.messaging.Deques;
import dev.cinnabar.messaging.EventLog;
import dev.cinnabar.messaging.Topic;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.redisson.api.RDeque;
import org.redisson.api.RStream;
import org.redisson.api.RTopic;
import org.redisson.api.RedissonClient;
import org.redisson.api.stream.StreamAddArgs;

/** Deques, topics and logs. The job queue has a suite of its own. */
final class MessagingJobs {
  private MessagingJobs() {}

  static List<Job<RedissonClient>> all() {
    return List.of(
        new Job<>(
            "Add to a deque and poll it",
            "1,024 deques",
            MessagingJobs::addAndPoll,
            MessagingJobs::addAndPoll),
        new Job<>(
            "Publish",
            "1,024 channels, no listener",
            MessagingJobs::publish,
            MessagingJobs::publish),
        new Job<>("Append an event", "1 log", MessagingJobs::append, MessagingJobs::append));
  }

  private static Predicate<String> addAndPoll(Cinnabar cinnabar) {
    Deques<Product> baskets = Deques.of(cinnabar, "baskets", Product.class);
    return id -> {
      baskets.addLast(id, Product.withId(id));
      return baskets.pollFirst(id).orElseThrow().id().equals(id);
    };
  }

  private static Predicate<String> addAndPoll(RedissonClient redisson) {
    Function<String, RDeque<Product>> baskets = kept("baskets:", redisson::getDeque);
    return id -> {
      RDeque<Product> basket = baskets.apply(id);
      basket.addLast(Product.withId(id));
      return basket.removeFirst().id().equals(id);
    };
  }

  private static Predicate<String> publish(Cinnabar cinnabar) {
    Topic<Product> news = Topic.of(cinnabar, "news", Product.class);
    return unanswered(id -> news.publish(id, Product.withId(id)));
  }

  private static Predicate<String> publish(RedissonClient redisson) {
    Function<String, RTopic> news = kept("news:", redisson::getTopic);
    return unanswered(id -> news.apply(id).publish(Product.withId(id)));
  }

  private static Predicate<String> append(Cinnabar cinnabar) {
    EventLog<Product> sales = EventLog.of(cinnabar, "sales", Product.class);
    return id -> sales.append(Product.withId(id)) > 0;
  }

  private static Predicate<String> append(RedissonClient redisson) {
    RStream<String, Product> sales = redisson.getStream("sales");
    return id -> sales.add(StreamAddArgs.entry("payload", Product.withId(id))).getId0() > 0;
  }
}
