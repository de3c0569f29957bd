package dev.cinnabar.spring.existing;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.spring.existing.ExistingApplication.People;
import dev.cinnabar.spring.existing.ExistingApplication.Person;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.context.ApplicationEvent;
import org.springframework.data.redis.core.RedisKeyExpiredEvent;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.session.Session;
import org.springframework.session.SessionRepository;
import org.springframework.session.data.redis.RedisIndexedSessionRepository;
import org.springframework.session.events.SessionExpiredEvent;
import org.springframework.test.annotation.DirtiesContext;

/**
 * Neither the application nor this test has a setting for the store, or an import from Cinnabar.
 */
@SpringBootTest(
    webEnvironment = WebEnvironment.RANDOM_PORT,
    properties = {
      "server.address=127.0.0.1",
      "management.endpoint.health.show-details=always",
      "management.health.diskspace.enabled=false"
    })
@DirtiesContext
class ExistingApplicationTest {
  private final HttpClient browser =
      HttpClient.newBuilder().cookieHandler(new CookieManager()).build();

  @Autowired ExistingApplication application;
  @Autowired StringRedisTemplate redis;
  @Autowired People people;

  @Value("${local.server.port}")
  int port;

  private String get(String path) throws IOException, InterruptedException {
    URI page = URI.create("http://127.0.0.1:" + port + path);
    return browser.send(HttpRequest.newBuilder(page).build(), BodyHandlers.ofString()).body();
  }

  private <E extends ApplicationEvent> E awaitEvent(Class<E> type) {
    return await()
        .atMost(1, MINUTES)
        .until(
            () ->
                application.expiries.stream()
                    .filter(type::isInstance)
                    .map(type::cast)
                    .findAny()
                    .orElse(null),
            Objects::nonNull);
  }

  @Test
  void templateRunsCommandsAndScripts() {
    redis.opsForZSet().incrementScore("game", "ann", 3);
    redis.opsForZSet().incrementScore("game", "tom", 5);
    var count = RedisScript.of("return redis.call('ZCARD', KEYS[1])", Long.class);

    assertThat(redis.opsForZSet().reverseRange("game", 0, -1)).containsExactly("tom", "ann");
    assertThat(redis.execute(count, List.of("game"))).isEqualTo(2);
  }

  @Test
  void repositoryFindsByIndexAndHearsOfExpiry() {
    Person ann = people.save(new Person("ann", "Oslo", null));
    people.save(new Person("tom", "Rome", 1L));

    assertThat(people.findByCity("Oslo")).extracting(Person::id).containsExactly(ann.id());
    assertThat(awaitEvent(RedisKeyExpiredEvent.class).getValue())
        .isInstanceOfSatisfying(Person.class, gone -> assertThat(gone.city()).isEqualTo("Rome"));
    assertThat(people.findById("tom")).isEmpty();
  }

  @Test
  void sessionFollowsABrowser() throws IOException, InterruptedException {
    assertThat(List.of(get("/visits"), get("/visits"))).containsExactly("1", "2");
    assertThat(redis.keys("spring:session:sessions:*")).isNotEmpty();
  }

  @Test
  void sessionsExpiryEventArrivesUnasked(@Autowired RedisIndexedSessionRepository sessions) {
    String id = saveBriefSession(sessions);

    Session expired = awaitEvent(SessionExpiredEvent.class).getSession();
    assertThat(expired.getId()).isEqualTo(id);
    assertThat(expired.<String>getAttribute("user")).isEqualTo("ann");
  }

  private static <S extends Session> String saveBriefSession(SessionRepository<S> sessions) {
    S session = sessions.createSession();
    session.setAttribute("user", "ann");
    session.setMaxInactiveInterval(Duration.ofSeconds(1));
    sessions.save(session);
    return session.getId();
  }

  @Test
  void storeIsHealthyAndInMemory() throws IOException, InterruptedException {
    assertThat(get("/actuator/health"))
        .containsPattern("\"cinnabar\":\\{[^{]*\\{\"store\":\"[^\"]*in memory only")
        .doesNotContain("DOWN");
    assertThat(Path.of("cinnabar-data")).doesNotExist();
  }
}
