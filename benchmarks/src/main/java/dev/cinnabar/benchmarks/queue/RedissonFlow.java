package dev.cinnabar.benchmarks.queue;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.stream.Stream;
import org.redisson.Redisson;
import org.redisson.api.RBlockingQueue;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

/** Redisson on its defaults. */
final class RedissonFlow extends Flow {
  private final RedissonClient redisson;
  private final RBlockingQueue<Mail> queue;
  private final List<Thread> consumers;

  RedissonFlow(int port) {
    Config config = new Config();
    config.useSingleServer().setAddress("redis://127.0.0.1:" + port);
    redisson = Redisson.create(config);
    queue = redisson.getBlockingQueue("mails");
    consumers = Stream.generate(() -> new Thread(this::consume)).limit(CONSUMERS).toList();
    consumers.forEach(Thread::start);
  }

  private void consume() {
    try {
      while (queue.take() != null) {
        consumed.increment();
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  void add(Mail mail) {
    queue.add(mail);
  }

  @Override
  public void close() {
    consumers.forEach(Thread::interrupt);
    redisson.shutdown(0, 10, SECONDS);
  }
}
