package dev.cinnabar.messaging;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.support.ChildJvm;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.testing.CuttingProxy;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A group whose processes are killed, whose connections are cut and whose store is restarted. */
class EventLogFaultsTest {
  private static final int EVENTS = Integer.getInteger("events", 6_000);

  private enum Fault {
    KILL,
    CUT,
    RESTART
  }

  /** A worker that appends each payload to a file, which is never buffered. */
  static final class Consumer {
    private Consumer() {}

    public static void main(String[] args) throws IOException {
      try (Cinnabar cinnabar = Cinnabar.open(args[0]);
          OutputStream journal = new FileOutputStream(args[1], true)) {
        logOn(cinnabar)
            .group("billing")
            .work(
                4,
                event -> {
                  Thread.sleep(1);
                  journal.write(ByteBuffer.allocate(Long.BYTES).putLong(event.payload()).array());
                });
        ChildJvm.stayUntilTheTestEnds();
      }
    }
  }

  @TempDir private Path directory;
  private final Deque<ChildJvm> consumers = new ArrayDeque<>();
  private final Set<Long> inFlightAtAFault = new HashSet<>();
  private ServerProcess server;
  private CuttingProxy proxy;
  private Path journal;

  private static EventLog<Long> logOn(Cinnabar cinnabar) {
    return EventLog.builder(cinnabar, "orders", Long.class).lease(ofSeconds(4)).build();
  }

  @BeforeEach
  void start() throws IOException {
    journal = Files.createFile(directory.resolve("journal"));
    server = startServer();
    proxy = CuttingProxy.to(server.port());
  }

  @AfterEach
  void stop() {
    consumers.forEach(ChildJvm::close);
    proxy.close();
    server.close();
  }

  @Test
  void noEventIsLostAndOnlyThoseInFlightRunTwice() throws IOException {
    List<Fault> faults = new ArrayList<>();
    while (faults.size() < Math.max(3, EVENTS / 7_000)) {
      faults.addAll(List.of(Fault.values()));
    }
    Collections.shuffle(faults, new Random(6));
    addConsumer();
    addConsumer();

    for (int i = 0; i < faults.size(); i++) {
      long from = (long) EVENTS * i / faults.size();
      long to = (long) EVENTS * (i + 1) / faults.size();
      try (Cinnabar producer = openDirectly()) {
        logOn(producer).appendAll(LongStream.rangeClosed(from + 1, to).boxed().toList());
      }
      patiently().until(() -> Files.size(journal) / Long.BYTES > from + (to - from) / 4);
      inflict(faults.get(i));
    }
    try (Cinnabar observer = openDirectly()) {
      var settled = List.of(new GroupStatus("billing", 0, 0, 0));
      patiently().until(() -> logOn(observer).groups().equals(settled));
    }

    Set<Long> handled = new HashSet<>();
    List<Long> repeats = new ArrayList<>();
    for (ByteBuffer all = ByteBuffer.wrap(Files.readAllBytes(journal)); all.hasRemaining(); ) {
      long payload = all.getLong();
      if (!handled.add(payload)) {
        repeats.add(payload);
      }
    }
    System.out.printf(
        "%d events, %d faults, %d in flight, %d repeats%n",
        handled.size(), faults.size(), inFlightAtAFault.size(), repeats.size());
    assertThat(LongStream.rangeClosed(1, EVENTS).filter(it -> !handled.contains(it))).isEmpty();
    assertThat(inFlightAtAFault).hasSizeLessThan(faults.size() * 200).containsAll(repeats);
  }

  private void inflict(Fault fault) {
    switch (fault) {
      case KILL -> {
        consumers.remove().close();
        noteWhatIsInFlight();
        addConsumer();
      }
      case CUT -> {
        proxy.cutAll();
        noteWhatIsInFlight();
      }
      case RESTART -> {
        server.close();
        server = startServer();
        noteWhatIsInFlight();
        proxy.redirectTo(server.port());
      }
    }
  }

  private void noteWhatIsInFlight() {
    try (Wire wire = server.connect()) {
      for (String due : wire.call("KEYS", "*:billing:due").texts()) {
        wire.call("ZRANGE", due, "0", "-1")
            .texts()
            .forEach(member -> inFlightAtAFault.add(EventId.parse(member).version()));
      }
    }
  }

  private ServerProcess startServer() {
    return ServerProcess.redis(
        "--dir", directory.toString(), "--appendonly", "yes", "--appendfsync", "always");
  }

  private void addConsumer() {
    consumers.add(ChildJvm.start(Consumer.class, "redis://127.0.0.1:" + proxy.port(), journal));
  }

  private Cinnabar openDirectly() {
    return Cinnabar.open("redis://127.0.0.1:" + server.port());
  }

  private static ConditionFactory patiently() {
    return await().pollInterval(ofMillis(5)).atMost(Crowd.PATIENCE);
  }
}
