package dev.cinnabar.engine.conf;

import static dev.cinnabar.engine.conf.Started.settingsOf;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  @Test
  void quotesKeepAPasswordExact() throws IOException {
    Path file = file("a.conf", "requirepass \"a b#c\"\nmasterauth \"\\xff\\n\u00e9\"");
    assertThat(settingsOf(file))
        .containsEntry("requirepass", "a b#c")
        .containsEntry("masterauth", "\u00ff\n\u00c3\u00a9");
  }

  @Test
  void fileAsPeopleSaveItReadsLikeACleanOne() throws IOException {
    Map<String, String> clean = settingsOf(file("clean", "hz 20\nbind 127.0.0.1 -::1\n"));
    String messy = "\ufeffHZ\t20 \n\n  # it's a comment\n\tBind  127.0.0.1\t-::1";
    for (String end : new String[] {"\n", "\r\n", "\r"}) {
      assertThat(settingsOf(file("messy", messy.replace("\n", end)))).isEqualTo(clean);
    }
  }

  @Test
  void fileInUtf16IsRefusedWithTheCure() throws IOException {
    Path file = Files.writeString(folder.resolve("wide"), "# comment\nhz 20", UTF_16);
    assertThatThrownBy(() -> settingsOf(file)).hasMessageEndingWith("Save the file as UTF-8");
  }

  @Test
  void sizesHaveDecimalAndBinaryUnits() {
    assertThat(settingsOf("--repl-backlog-size", "1g", "--active-defrag-ignore-bytes", "1GB"))
        .containsEntry("repl-backlog-size", "1000000000")
        .containsEntry("active-defrag-ignore-bytes", "1073741824");
  }

  @Test
  void flagsWinOverInputWhichWinsOverTheFile() throws IOException {
    Path file = file("a.conf", "hz 1\ntimeout 1\nmaxclients 1");
    var in = new ByteArrayInputStream("hz 2\ntimeout 2".getBytes(UTF_8));
    try (Started started = Started.withInput(in, file, "--hz", 3, "-")) {
      assertThat(started.settings())
          .containsAllEntriesOf(Map.of("hz", "3", "timeout", "2", "maxclients", "1"));
      assertThat(started.wire().call("INFO").text()).contains("config_file:" + file + "\r\n");
    }
  }

  @Test
  void flagsTakeSeveralEmptyAndDashedValues() {
    Object[] flags = {
      "--bind", "::1", "-127.0.0.1", "--syslog-ident", "", "--masterauth", "--x y", "--HZ 7"
    };
    assertThat(settingsOf(flags))
        .containsAllEntriesOf(
            Map.of("bind", "::1 -127.0.0.1", "syslog-ident", "", "masterauth", "--x y", "hz", "7"));
  }

  @Test
  void savePointsAddUpUntilAnEmptyOne() throws IOException {
    Path file = file("a.conf", "dir " + folder + "\nsave 1 2\nsave \"\"\nsave 300 4\nsave 500 6");
    assertThat(settingsOf(file, "--save", "700 8")).containsEntry("save", "300 4 500 6 700 8");
    assertThat(settingsOf(file, "--save", "")).containsEntry("save", "");
    assertThat(settingsOf(file, "--save", "--hz", 5)).containsEntry("save", "");
    assertThat(settingsOf(file, "--save")).containsEntry("save", "");
  }

  @Test
  void bufferLimitsAddUp() throws IOException {
    String name = "client-output-buffer-limit";
    Path file = file("a.conf", name + " normal 1 2 3\n" + name + " replica 4 5 6");
    assertThat(settingsOf(file, "--" + name, "pubsub", 7, 8, 9))
        .containsEntry(name, "normal 1 2 3 slave 4 5 6 pubsub 7 8 9");
  }

  @Test
  void includesApplyInPlaceAndGlobsInOrder() throws IOException {
    file("one.d/b.conf", "hz 2\ntimeout 2");
    file("one.d/a.conf", "hz 1\nmaxclients 1");
    file("one.d/.hidden.conf", "nonsense");
    Path main =
        file(
            "main",
            "hz 9\ninclude @/*.d/*.conf\ninclude @/none*\ntimeout 3".replace("@", "" + folder));
    assertThat(settingsOf(main))
        .containsAllEntriesOf(Map.of("hz", "2", "timeout", "3", "maxclients", "1"));
  }

  @Test
  void endlessIncludesAreRefused() throws IOException {
    Path first = file("first", "include " + folder.resolve("second"));
    Path second = file("second", "\ninclude " + first);
    assertThatThrownBy(() -> settingsOf(first))
        .hasMessage("%s, line 2: Cannot include %s: It includes itself", second, first);
    file("level20", "");
    for (int level = 0; level < 20; level++) {
      file("level" + level, ("include " + folder.resolve("level" + (level + 1)) + "\n").repeat(9));
    }
    assertThatThrownBy(() -> settingsOf(folder.resolve("level0")))
        .hasMessageEndingWith("nested more than 16 deep");
    assertThatThrownBy(() -> settingsOf(folder.resolve("level9")))
        .hasMessageEndingWith("4096 files");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          maxmemory 1.5gb             | Bad value '1.5gb' for 'maxmemory': argument must be a memory value
          maxmemroy 1gb               | no setting named 'maxmemroy'
          requirepass "s3cret         | A quote is not closed
          requirepass s3cret s3cret   | takes one value, not 2. A value with spaces needs quotes
          requirepass=s3cret          | Expected a directive's name
          requirepass                 | takes one value, not 0
          hz 10 # often               | A comment needs a line of its own
          user ann on >s3cret +nosuch | Bad user 'ann'
          rename-command KEYS s3cret  | Deny them with an ACL rule
          slaveof 127.0.0.1 6379      | For replicas, move the data to Redis or Valkey
          loadmodule json.so A 1      | Use Lua scripts or functions
          supervised systemd          | Type=exec
          include no-such.conf        | Cannot include no-such.conf: No such file or directory
          """)
  void errorNamesFileLineAndCauseButNoPassword(String line, String cause) throws IOException {
    Path file = file("bad.conf", "# first\n" + line + "\n");
    assertThatThrownBy(() -> settingsOf(file))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith(file + ", line 2: ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("s3cret");
  }
}
