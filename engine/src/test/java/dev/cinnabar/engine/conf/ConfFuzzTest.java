package dev.cinnabar.engine.conf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.Soundness;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.testing.FuzzTarget;
import dev.cinnabar.testing.Fuzzer;
import java.io.ByteArrayInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ConfFuzzTest {
  @Test
  void survivesFuzzing() throws Exception {
    Fuzzer.check(Conf.class);
  }

  /** A configuration is refused with a reason, or starts an engine that can tell its settings. */
  static final class Conf implements FuzzTarget {
    /** These would have the fuzzer open any file of the machine. */
    private static final Set<String> OPENING_FILES = Set.of("include", "dir", "aclfile");

    @Override
    public List<byte[]> seeds() {
      List<String> seeds = new ArrayList<>();
      Started.settingsOf()
          .forEach((name, value) -> seeds.add(name + " " + (value.isEmpty() ? "\"\"" : value)));
      seeds.add("\357\273\277# comment\r\nrequirepass \"a b#\\x41\\n\"\nmaxmemory 2GB\nsave ''\n");
      seeds.add(
          "user ann on >secret ~a* %R~b &c +@read -get +config|get (~x +set)\nuser bob nopass");
      seeds.add("rename-command FLUSHALL wipe\nnotify-keyspace-events KEA\nbind -::1 *\nsave 1 2");
      return seeds.stream().map(Bytes::of).toList();
    }

    @Override
    public boolean accepts(byte[] input) {
      Started started;
      try {
        if (opensFiles(input)) {
          return false;
        }
        started = Started.withInput(new ByteArrayInputStream(input), "-");
      } catch (IllegalArgumentException refusal) {
        assertThat(refusal).isExactlyInstanceOf(IllegalArgumentException.class);
        return false;
      }
      try (started) {
        assertThat(started.settings()).isNotEmpty();
        for (String command : List.of("CONFIG GET *", "ACL LIST", "SET k v", "INFO everything")) {
          Soundness.checkAnswer(started.wire().run(command));
        }
      } catch (UncheckedIOException hungUp) {
        // A limit on clients may be too low for these replies.
        assertThat(Bytes.text(input)).containsIgnoringCase("client");
      }
      return true;
    }

    private static boolean opensFiles(byte[] input) {
      return DirectiveReader.lines(Bytes.text(input)).stream()
          .map(line -> Directive.parse("input", line))
          .anyMatch(directive -> directive != null && OPENING_FILES.contains(directive.name()));
    }
  }
}
