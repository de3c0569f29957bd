package dev.cinnabar.spring.existing;

import jakarta.servlet.http.HttpSession;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.event.EventListener;
import org.springframework.data.annotation.Id;
import org.springframework.data.redis.core.RedisHash;
import org.springframework.data.redis.core.RedisKeyExpiredEvent;
import org.springframework.data.redis.core.RedisKeyValueAdapter.EnableKeyspaceEvents;
import org.springframework.data.redis.core.TimeToLive;
import org.springframework.data.redis.core.index.Indexed;
import org.springframework.data.redis.repository.configuration.EnableRedisRepositories;
import org.springframework.data.repository.ListCrudRepository;
import org.springframework.session.data.redis.config.annotation.web.http.EnableRedisIndexedHttpSession;
import org.springframework.session.events.SessionExpiredEvent;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** An application written for Redis, which knows nothing of Cinnabar. */
@SpringBootApplication
@EnableRedisIndexedHttpSession
@EnableRedisRepositories(
    considerNestedRepositories = true,
    enableKeyspaceEvents = EnableKeyspaceEvents.ON_STARTUP)
@RestController
class ExistingApplication {
  @RedisHash("people")
  record Person(@Id String id, @Indexed String city, @TimeToLive Long seconds) {}

  interface People extends ListCrudRepository<Person, String> {
    Iterable<Person> findByCity(String city);
  }

  final Queue<ApplicationEvent> expiries = new ConcurrentLinkedQueue<>();

  @GetMapping("/visits")
  String visit(HttpSession session) {
    int visits = session.getAttribute("visits") instanceof Integer before ? before + 1 : 1;
    session.setAttribute("visits", visits);
    return Integer.toString(visits);
  }

  @EventListener
  void onSessionExpiry(SessionExpiredEvent event) {
    expiries.add(event);
  }

  @EventListener(condition = "#event.keyspace == 'people'")
  void onPersonExpiry(RedisKeyExpiredEvent<?> event) {
    expiries.add(event);
  }
}
