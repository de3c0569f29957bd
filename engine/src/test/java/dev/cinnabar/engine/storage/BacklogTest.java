package dev.cinnabar.engine.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.testing.Wire;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BacklogTest {
  @Test
  void unitsOfAnySizeComeOutAsTheyWentIn() {
    Random random = new Random(1);
    HeapBudget budget = new HeapBudget(Long.MAX_VALUE);
    Backlog backlog = new Backlog(budget);
    Backlog.Position read = backlog.end();
    StringBuilder expected = new StringBuilder(encode("SELECT", "0"));
    backlog.append(0, Wire.encode("DEL", "a"));
    backlog.endUnit();
    expected.append(encode("DEL", "a"));
    for (int unit = 0; unit < 100_000; unit++) {
      int commands = random.nextInt(4);
      expected.append(commands > 1 ? encode("MULTI") : "");
      for (int i = 0; i < commands; i++) {
        String value = "v".repeat(random.nextInt(random.nextInt(2000) == 0 ? 200_000 : 40));
        backlog.append(0, Wire.encode("SET", unit, value));
        expected.append(encode("SET", "" + unit, value));
      }
      expected.append(commands > 1 ? encode("EXEC") : "");
      backlog.endUnit();
      if (random.nextInt(50) == 0) {
        Backlog.Position end = backlog.end();
        StringBuilder actual = new StringBuilder();
        Backlog.between(read, end).forEach(slice -> actual.append(ISO_8859_1.decode(slice)));
        assertThat(actual.toString()).isEqualTo(expected.toString());
        assertThat(end.total() - read.total()).isEqualTo(actual.length());
        backlog.recycle(read, end);
        assertThat(budget.used()).isEqualTo(Backlog.CHUNK_BYTES);
        read = end;
        expected.setLength(0);
      }
    }
  }

  private static String encode(String... command) {
    StringBuilder text = new StringBuilder("*" + command.length + "\r\n");
    for (String argument : command) {
      text.append('$').append(argument.length()).append("\r\n").append(argument).append("\r\n");
    }
    return text.toString();
  }
}
