package dev.cinnabar.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.testing.FuzzTarget;
import dev.cinnabar.testing.Fuzzer;
import dev.cinnabar.testing.SocketWire;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RequestParserTest implements RequestParser.Allowance {
  private long mostHeld;

  @Override
  public long maxArgumentBytes() {
    return 512 << 20;
  }

  @Override
  public boolean hold(long bytes) {
    mostHeld = Math.max(mostHeld, bytes);
    return true;
  }

  private List<byte[][]> parseInPieces(byte[] stream, Random random) throws ProtocolException {
    RequestParser parser = new RequestParser(this);
    List<byte[][]> commands = new ArrayList<>();
    for (int used = 0, arrived = 0; arrived < stream.length; ) {
      arrived = Math.min(stream.length, arrived + 1 + random.nextInt(1 << random.nextInt(10)));
      used += parser.parse(Arrays.copyOfRange(stream, used, arrived), arrived - used, commands);
    }
    return commands;
  }

  @Property(tries = 200, seed = "1")
  void readsTheSameCommandsHoweverTheBytesAreCut(@ForAll long seed) throws ProtocolException {
    Random random = new Random(seed);
    List<byte[][]> sent = new ArrayList<>();
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    for (int i = 0; i < 20; i++) {
      byte[][] command = new byte[1 + random.nextInt(i == 7 ? 300 : 4)][];
      for (int arg = 0; arg < command.length; arg++) {
        command[arg] = new byte[random.nextInt(1 << random.nextInt(11))];
        random.nextBytes(command[arg]);
      }
      sent.add(command);
      stream.writeBytes(SocketWire.frame((Object[]) command));
      if (random.nextInt(4) == 0) {
        sent.add(new byte[][] {Bytes.of("ECHO"), Bytes.of("a b")});
        stream.writeBytes(Bytes.of("*0\r\n\r\nECHO 'a b'\n"));
      }
    }
    assertThat(parseInPieces(stream.toByteArray(), random).toArray()).isEqualTo(sent.toArray());
  }

  @Example
  void survivesFuzzing() throws Exception {
    Fuzzer.check(Requests.class);
  }

  @Example
  void holdsNothingForLengthsThatAreOnlyStated() throws ProtocolException {
    parseInPieces(Bytes.of("*2000000000\r\n$500000000\r\nten bytes."), new Random(1));
    assertThat(mostHeld).isLessThan(100);
  }

  /** Any bytes mean the same whole as in pieces, and take memory in proportion to their number. */
  static final class Requests implements FuzzTarget {
    @Override
    public List<byte[]> seeds() {
      return List.of(
          SocketWire.frame("SET", "key", "v".repeat(300), "EX", 10),
          SocketWire.frame(Collections.nCopies(70, "").toArray()),
          Bytes.of("*0\r\n*-1\r\n*1\r\n$4\r\nPING\r\n*1\r\n$4\r\nPING\r\n*2\r\n$1"),
          Bytes.of("*2147483647\r\n$536870912\r\nabc"),
          Bytes.of("SET \"a\\x41\\n\\\"\" 'b\\'c'\r\n\nGET  a\n"));
    }

    @Override
    public boolean accepts(byte[] input) throws ProtocolException {
      RequestParserTest allowance = new RequestParserTest();
      List<byte[][]> whole = new ArrayList<>();
      Random cuts = new Random(input.length);
      try {
        new RequestParser(allowance).parse(input, input.length, whole);
      } catch (ProtocolException refusal) {
        assertThatThrownBy(() -> allowance.parseInPieces(input, cuts))
            .hasMessage(refusal.getMessage());
        return false;
      }
      assertThat(allowance.parseInPieces(input, cuts).toArray()).isEqualTo(whole.toArray());
      assertThat(allowance.mostHeld).isLessThanOrEqualTo(8L * input.length);
      return true;
    }
  }
}
