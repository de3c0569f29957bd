package dev.cinnabar.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.lettuce.core.RedisClient;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringBootVersion;

/** The other tests prove something only if no pin of this build has replaced Boot's versions. */
class BootVersionsTest {
  @Test
  void librariesHaveTheVersionsThatBootManages() throws IOException, URISyntaxException {
    String boot = SpringBootVersion.getVersion();
    Path bom =
        folderOf(SpringBootVersion.class)
            .resolve("../../spring-boot-dependencies/" + boot)
            .resolve("spring-boot-dependencies-" + boot + ".pom");

    assertThat(Files.readString(bom))
        .contains(
            "<lettuce.version>" + versionOf(RedisClient.class),
            "<netty.version>" + versionOf(SslHandler.class),
            "<micrometer.version>" + versionOf(MeterRegistry.class),
            "<junit-jupiter.version>" + versionOf(Test.class))
        .containsPattern("<jackson(-2)?-bom.version>" + versionOf(ObjectMapper.class));
  }

  private static String versionOf(Class<?> type) throws URISyntaxException {
    return folderOf(type).getFileName() + "<";
  }

  private static Path folderOf(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).getParent();
  }
}
