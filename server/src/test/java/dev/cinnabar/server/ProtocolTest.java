package dev.cinnabar.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.SocketWire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProtocolTest {
  @AutoClose private static final ServerProcess REDIS = ServerProcess.redis();

  @RegisterExtension final TestServer server = new TestServer();

  static Stream<String> requests() {
    return Stream.of(
        "PING\n",
        "\r\n\r\n  ECHO \t a  \r\n",
        "ECHO \"a\\x41\\n\\\"\\q\\xZZ b\"\r\n",
        "ECHO 'it\\'s \\n'\n",
        "ECHO ab\"c d\"\n",
        "ECHO \"\"\n",
        "ECHO \"open\r\n",
        "ECHO 'a'b\r\n",
        "*0\r\n*-5\r\nPING\r\n",
        "*x\r\n",
        "*\r\n",
        "*3000000000\r\n",
        "PING\r\n*1\r\n:1\r\nPING\r\n",
        "*1\r\n$-1\r\n",
        "*1\r\n$04\r\nPING\r\n",
        "*1\r\n$600000000\r\n",
        "*1\r\n$4\r\nPINGxx*1\r\n$0\r\n\r\n",
        "*2\r\n$4\r\na\r\nb\r\n$3\r\nc\nd\r\n",
        "HELLO 4\r\nHELLO x\r\nHELLO 3 WHAT\r\nCLIENT NOSUCH\r\nPING\r\n",
        "PING\r\nQUIT\r\nPING\r\n",
        "a".repeat(65 * 1024),
        "*" + "1".repeat(65 * 1024),
        "*1\r\n$" + "1".repeat(65 * 1024));
  }

  @ParameterizedTest(name = "request {index}")
  @MethodSource("requests")
  void answersRawBytesAsRedisDoes(String request) throws IOException {
    assertThat(exchange(server.port(), request)).isEqualTo(exchange(REDIS.port(), request));
  }

  private static String exchange(int port, String request) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write(Bytes.of(request));
      socket.shutdownOutput();
      return Bytes.text(socket.getInputStream().readAllBytes());
    }
  }

  @Test
  void httpRequestIsDroppedBeforeItsBodyRuns() throws IOException {
    assertThat(exchange(server.port(), "POST / HTTP/1.1\r\n\r\nSET a 1\r\n")).isEmpty();
    exchange(server.port(), "PUT / HTTP/1.1\r\nHost: localhost\r\n\r\nSET a 1\r\n");
    assertThat(server.connect().run("EXISTS a")).isEqualTo(":0");
  }

  @Test
  void brokenFrameClosesOnlyItsOwnConnection() {
    SocketWire other = server.connect();
    SocketWire broken = server.connect();
    broken.sendRaw(Bytes.of("*3\r\n$3\r\nSET\r\n$1\r\na\r\n#1\r\n"));
    assertThat(broken.read()).hasToString("-ERR Protocol error: expected '$', got '#'");
    assertThatThrownBy(broken::read).isInstanceOf(UncheckedIOException.class);
    assertThat(other.run("EXISTS a")).isEqualTo(":0");
  }

  @Test
  void longPipelineIsAnsweredInOrderThoughNothingIsReadUntilItIsSent() {
    SocketWire wire = server.connect();
    ByteArrayOutputStream pipeline = new ByteArrayOutputStream();
    for (int i = 0; i < 100_000; i++) {
      pipeline.writeBytes(SocketWire.frame("ECHO", "x".repeat(100) + i));
    }
    wire.sendRaw(pipeline.toByteArray());
    for (int i = 0; i < 100_000; i++) {
      assertThat(wire.read().text()).isEqualTo("x".repeat(100) + i);
    }
  }

  @Test
  void largeBinaryValueComesBackWhole() {
    byte[] value = new byte[20_000_003];
    new Random(1).nextBytes(value);
    SocketWire wire = server.connect();
    wire.call("SET", "k", value);
    assertThat(wire.call("GET", "k").equals(Resp.scalar('$', Bytes.text(value)))).isTrue();
  }

  @Test
  void largeReplyWaitsWholeForItsReaderWhileOthersAreServed() {
    Random random = new Random(2);
    byte[] late = new byte[20_000_003];
    byte[] prompt = new byte[3_000_001];
    random.nextBytes(late);
    random.nextBytes(prompt);
    SocketWire slow = server.connect();
    slow.call("SET", "late", late);
    slow.sendRaw(SocketWire.frame("GET", "late"));
    for (int client = 0; client < 4; client++) {
      Resp echo = server.connect().call("ECHO", prompt);
      assertThat(echo.equals(Resp.scalar('$', Bytes.text(prompt)))).isTrue();
    }
    assertThat(slow.read().equals(Resp.scalar('$', Bytes.text(late)))).isTrue();
  }

  @Test
  void commandsBehindABlockedOneWaitForIt() {
    SocketWire blocked = server.connect();
    blocked.sendRaw(Bytes.of("BLPOP q 0\r\nLLEN q\r\n"));
    server.connect().run("RPUSH q a b");
    assertThat(blocked.read()).hasToString("[\"q\", \"a\"]");
    assertThat(blocked.read()).hasToString(":1");
  }
}
