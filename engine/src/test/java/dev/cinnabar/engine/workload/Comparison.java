package dev.cinnabar.engine.workload;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.SocketWire;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Sends pipelines to an engine and to a real Redis, and demands the same replies. */
final class Comparison implements AutoCloseable {
  private static final int HISTORY = 12;

  private record Check(Request request, Resp ours) {}

  private final EngineWire ours;
  private final SocketWire theirs;

  Comparison(Engine engine, ServerProcess redis, int protocol) {
    ours = new EngineWire(engine);
    theirs = redis.connect();
    ours.call("HELLO", protocol);
    theirs.call("HELLO", protocol);
  }

  void run(List<Request> requests) {
    ours.sendAll(requests.stream().map(Request::words).toList());
    List<Check> checks = new ArrayList<>();
    ByteArrayOutputStream pipeline = new ByteArrayOutputStream();
    for (Request request : requests) {
      Check check = withoutChance(request, ours.read());
      checks.add(check);
      pipeline.writeBytes(SocketWire.frame(check.request.words()));
    }
    theirs.sendRaw(pipeline.toByteArray());
    for (int i = 0; i < checks.size(); i++) {
      Request request = checks.get(i).request;
      Resp actual = checks.get(i).ours;
      Resp expected = theirs.read();
      if (!actual.equals(expected)
          && !Twins.agree(request.relax(actual), request.relax(expected))) {
        Stream<Request> history = requests.subList(Math.max(0, i - HISTORY), i + 1).stream();
        throw new AssertionError(
            "After%n  %s%nRedis:  %.3000s%nEngine: %.3000s"
                .formatted(
                    history.map(Request::toString).collect(joining("\n  ")), expected, actual));
      }
    }
  }

  /** Redis cannot be made to pop the same members, so it must find each of the engine's. */
  private static Check withoutChance(Request request, Resp reply) {
    List<String> popped = reply.type() == '$' ? List.of(reply.text()) : reply.texts();
    if (!request.name().equals("SPOP") || popped.isEmpty()) {
      return new Check(request, reply);
    }
    assertThat(popped).doesNotHaveDuplicates();
    Object[] removal =
        Stream.concat(Stream.of("SREM", request.words()[1]), popped.stream()).toArray();
    return new Check(Request.of(removal), Resp.scalar(':', "" + popped.size()));
  }

  @Override
  public void close() {
    ours.close();
    theirs.close();
  }
}
