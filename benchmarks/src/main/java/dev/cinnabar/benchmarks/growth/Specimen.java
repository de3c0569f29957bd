package dev.cinnabar.benchmarks.growth;

import dev.cinnabar.benchmarks.load.Template;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.Result;
import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.error.CommandException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An engine that runs the lines of a {@link Scenario} at one size of data. */
public final class Specimen implements AutoCloseable {
  /** Twice what a mass deletion leaves. */
  public static final int LEAST_SIZE = 200;

  private static final String REPLY = "$reply";

  private final Engine engine = Engine.inMemory();
  private final Session session = engine.session();
  private final SplittableRandom random = new SplittableRandom(1);
  private final int size;
  private final int valueSize;
  private @Nullable Result reply;

  public Specimen(int size, int valueSize) {
    this.size = size;
    this.valueSize = valueSize;
  }

  public int size() {
    return size;
  }

  public void load(Scenario.Stage stage) {
    stage.loaders().forEach(loader -> step(loader).accept(0));
  }

  /** The mean time of calls for random items, of which there is at least one. */
  public double nanosPerCall(Probe probe, Duration time) {
    List<IntConsumer> preparing = probe.preparing().stream().map(this::step).toList();
    List<IntConsumer> undoing = probe.undoing().stream().map(this::step).toList();
    Template timed = template(probe.command());
    long end = System.nanoTime() + time.toNanos();
    long nanos = 0;
    int calls = 0;
    do {
      int item = random.nextInt(size);
      preparing.forEach(step -> step.accept(item));
      Object[] command = fill(timed, item);
      long began = System.nanoTime();
      call(command);
      nanos += System.nanoTime() - began;
      calls++;
      undoing.forEach(step -> step.accept(item));
    } while (System.nanoTime() < end);
    return (double) nanos / calls;
  }

  private IntConsumer step(String text) {
    String[] words = text.split(" ", 2);
    return switch (words[0]) {
      case "each" -> forItems(0, size, words[1]);
      case "most" -> forItems(LEAST_SIZE / 2, size, words[1]);
      case "each/100" -> forItems(0, (size + 99) / 100, words[1]);
      default -> {
        Template template = template(text);
        yield item -> call(fill(template, item));
      }
    };
  }

  private IntConsumer forItems(int from, int to, String text) {
    IntConsumer step = step(text);
    return ignored -> IntStream.range(from, to).forEach(step);
  }

  private Template template(String text) {
    return new Template(text.replace("$size", Integer.toString(size)), valueSize, random);
  }

  private Object[] fill(Template template, int item) {
    Object[] words = template.fill(item);
    return Arrays.asList(words).contains(REPLY)
        ? Arrays.stream(words)
            .flatMap(word -> word.equals(REPLY) ? lastReply() : Stream.of(word))
            .toArray()
        : words;
  }

  private Stream<Object> lastReply() {
    Result last = Objects.requireNonNull(reply);
    return (last.isList() ? last.asList() : List.of(last)).stream().map(Result::asBytes);
  }

  private void call(Object[] command) {
    try {
      reply = session.call(command);
    } catch (CommandException e) {
      throw new IllegalStateException(Arrays.toString(command) + " failed", e);
    }
  }

  @Override
  public void close() {
    session.close();
    engine.close();
  }
}
