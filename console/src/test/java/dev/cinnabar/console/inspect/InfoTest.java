package dev.cinnabar.console.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.step.Reply;
import org.junit.jupiter.api.Test;

class InfoTest {
  @Test
  void histogramsOfRedis8AreNoDatabases() {
    String text =
        String.join(
            "\r\n",
            "# Keyspace",
            "db0:keys=3,expires=0,avg_ttl=0,subexpiry=0",
            "db12:keys=1,expires=1,avg_ttl=5,subexpiry=0",
            "",
            "# Keysizes",
            "db0_distrib_strings_sizes:2=1,1K=2");
    Info info = Info.parse(Reply.of(text.getBytes(UTF_8)));
    assertThat(info.databases()).containsOnlyKeys("0", "12");
    assertThat(info.databases().get("0").count("keys")).isEqualTo(3);
  }
}
