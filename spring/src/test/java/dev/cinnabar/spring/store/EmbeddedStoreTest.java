package dev.cinnabar.spring.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.spring.Applications;
import dev.cinnabar.testing.SocketWire;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

@ExtendWith(OutputCaptureExtension.class)
class EmbeddedStoreTest {
  @TempDir Path directory;

  private static StringRedisTemplate template(ApplicationContext app) {
    return app.getBean(StringRedisTemplate.class);
  }

  @Test
  void withoutSettingsTheDataOutlivesARestartAndOneLineSaysSo(CapturedOutput log) {
    ApplicationContextRunner application =
        Applications.plain()
            .withPropertyValues(
                "cinnabar.directory=" + directory,
                "spring.data.redis.timeout=20s",
                "spring.data.redis.host=");

    application.run(
        app -> {
          template(app).opsForValue().set("greeting", "hello");
          Counters.of(app.getBean(Cinnabar.class), "views").add("home", 3);
        });

    assertThat(log.getOut())
        .containsOnlyOnce("Cinnabar uses the engine in this process, stored in " + directory);
    application.run(
        app -> {
          assertThat(template(app).opsForValue().get("greeting")).isEqualTo("hello");
          assertThat(Counters.of(app.getBean(Cinnabar.class), "views").get("home")).isEqualTo(3);
        });
  }

  @Test
  void portIsOnLoopbackAndNeedsASecretThatIsNewAtEachStart(CapturedOutput log) {
    List<String> secrets = new ArrayList<>();
    for (int start = 0; start < 2; start++) {
      Applications.inMemory()
          .run(
              app -> {
                LettuceConnectionFactory factory = app.getBean(LettuceConnectionFactory.class);
                secrets.add(factory.getPassword());
                try (Wire stranger = SocketWire.connect(factory.getPort())) {
                  assertThat(stranger.run("GET greeting")).startsWith("-NOAUTH");
                }
                assertThat(app.getBean(Cinnabar.class).call("CONFIG", "GET", "bind").asStrings())
                    .containsExactly("bind", "127.0.0.1");
                assertThat(app.getEnvironment().getProperty("spring.data.redis.password")).isNull();
              });
    }

    assertThat(secrets).doesNotHaveDuplicates().allMatch(secret -> secret.length() == 64);
    assertThat(log.getAll()).doesNotContain(secrets);
  }

  @Test
  void engineUriOverridesTheApplicationsRedisSettings(CapturedOutput log) {
    Applications.plain()
        .withPropertyValues(
            "cinnabar.uri=file:" + directory,
            "cinnabar.namespace=shop",
            "cinnabar.engine.maxmemory=50mb",
            "spring.data.redis.client-type=jedis",
            "spring.data.redis.username=ann",
            "spring.data.redis.database=3",
            "spring.data.redis.ssl.bundle=absent")
        .run(
            app -> {
              Cinnabar cinnabar = app.getBean(Cinnabar.class);
              Counters.of(cinnabar, "views").add("home", 1);

              assertThat(app).hasSingleBean(JedisConnectionFactory.class);
              assertThat(template(app).keys("shop:*")).isNotEmpty();
              assertThat(cinnabar.call("CONFIG", "GET", "maxmemory").asStrings())
                  .contains("52428800");
            });

    assertThat(directory).isNotEmptyDirectory();
    assertThat(log.getOut()).contains("which overrides spring.data.redis");
  }

  @Test
  void clockBeanDrivesExpiry() {
    ManualClock clock = new ManualClock(Instant.parse("2027-01-01T00:00:00Z"));
    Applications.inMemory()
        .withBean(ManualClock.class, () -> clock)
        .run(
            app -> {
              template(app).opsForValue().set("order", "unpaid", Duration.ofMinutes(30));
              assertThat(template(app).hasKey("order")).isTrue();
              clock.advance(Duration.ofMinutes(31));
              assertThat(template(app).hasKey("order")).isFalse();
            });
  }

  record Farewell(Cinnabar cinnabar) implements DisposableBean {
    @Override
    public void destroy() {
      cinnabar.call("SET", "last", "words");
    }
  }

  @Test
  void beansMayWriteWhileTheyAreDestroyed() {
    Applications.plain()
        .withPropertyValues("cinnabar.uri=file:" + directory)
        .withBean(Farewell.class)
        .run(app -> template(app).opsForValue().set("first", "words"));

    try (Cinnabar reopened = Cinnabar.open("file:" + directory)) {
      assertThat(reopened.call("MGET", "first", "last").asStrings())
          .containsExactly("words", "words");
    }
  }

  @Test
  void applicationsOwnCinnabarIsLeftAlone() {
    Applications.plain()
        .withBean(Cinnabar.class, () -> Cinnabar.open("mem:"))
        .run(app -> assertThat(app).hasSingleBean(Cinnabar.class).doesNotHaveBean(Store.class));
  }

  @ParameterizedTest
  @CsvSource({
    "cinnabar.uri=memory, 'memory'",
    "cinnabar.uri=file:, cinnabar.uri needs the name of a directory",
    "cinnabar.engine.requirepass=x, cinnabar.engine.requirepass cannot be set",
    "cinnabar.engine.maxmemory=lots, maxmemory",
    "cinnabar.timeout=1ms, timeout is PT0.001S"
  })
  void badSettingStopsTheStart(String setting, String message) {
    Applications.inMemory()
        .withPropertyValues(setting)
        .run(app -> assertThat(app).getFailure().hasStackTraceContaining(message));
  }

  @Test
  void idesAreToldOfEverySetting() throws IOException {
    String metadata =
        new ClassPathResource("META-INF/spring-configuration-metadata.json", jarOfTheStarter())
            .getContentAsString(StandardCharsets.UTF_8);

    assertThat(metadata)
        .contains("\"cinnabar.uri\"", "\"cinnabar.engine\"", "\"cinnabar.cache.ttls\"")
        .contains("\"management.health.cinnabar.enabled\"", "\"defaultValue\": \"cinnabar-data\"")
        .contains("What every key and channel of the recipes starts with.");
  }

  private static ClassLoader jarOfTheStarter() {
    URL jar = Store.class.getProtectionDomain().getCodeSource().getLocation();
    return new URLClassLoader(new URL[] {jar}, null);
  }
}
