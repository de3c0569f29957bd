package dev.cinnabar.benchmarks.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReplyCounterTest {
  private static final List<String> REPLIES =
      List.of(
          "+OK\r\n",
          ":-12\r\n",
          "$-1\r\n",
          "$0\r\n\r\n",
          "$12\r\n-ERR\r\n+no\r\n*\r\n",
          "*-1\r\n",
          "*0\r\n",
          "*3\r\n*2\r\n$1\r\na\r\n*0\r\n$-1\r\n*1\r\n:7\r\n",
          "+a-1\r\n");

  private final ReplyCounter counter = new ReplyCounter();

  private int feed(String bytes) {
    return counter.count((bytes + "stale").getBytes(ISO_8859_1), bytes.length());
  }

  @Test
  void replyCountsWithItsLastByte() {
    for (String reply : REPLIES) {
      for (int i = 0; i < reply.length(); i++) {
        assertThat(feed(reply.substring(i, i + 1))).isEqualTo(i == reply.length() - 1 ? 1 : 0);
      }
    }
  }

  @Test
  void countIsTheSameWhereverReadsSplit() {
    String all = String.join("", REPLIES);
    for (int first = 0; first <= all.length(); first++) {
      for (int second = first; second <= all.length(); second++) {
        int count =
            feed(all.substring(0, first))
                + feed(all.substring(first, second))
                + feed(all.substring(second));
        assertThat(count).isEqualTo(REPLIES.size());
      }
    }
  }

  @Test
  void errorInsideAnArrayFailsWithItsWholeText() {
    assertThat(feed("+OK\r\n*2\r\n:1\r\n-WRONG")).isEqualTo(1);
    assertThatThrownBy(() -> feed("TYPE not-a-list\r\n"))
        .hasMessage("Error reply: WRONGTYPE not-a-list");
  }

  @Test
  void otherProtocolFails() {
    assertThatThrownBy(() -> feed("HTTP/1.1 400\r\n")).hasMessageContaining("Not RESP2");
  }
}
