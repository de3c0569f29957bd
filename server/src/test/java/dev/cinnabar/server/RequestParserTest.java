package dev.cinnabar.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.testing.SocketWire;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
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

  @Property(tries = 3000, seed = "2")
  void garbageIsReadOrRefusedButNeverBreaksIt(@ForAll long seed) {
    Random random = new Random(seed);
    String[] pieces = {"*", "$", "\r\n", "\r", "\n", "-", "0", "1", "2", "99999", "a", "\"", "\\"};
    StringBuilder text = new StringBuilder();
    random.ints(30, 0, pieces.length).forEach(i -> text.append(pieces[i]));
    Throwable thrown = catchThrowable(() -> parseInPieces(Bytes.of(text.toString()), random));
    assertThat(thrown == null || thrown instanceof ProtocolException).as("%s", thrown).isTrue();
  }

  @Example
  void holdsNothingForLengthsThatAreOnlyStated() throws ProtocolException {
    parseInPieces(Bytes.of("*2000000000\r\n$500000000\r\nten bytes."), new Random(1));
    assertThat(mostHeld).isLessThan(100);
  }
}
