package dev.cinnabar.commerce;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The items that a {@link Recommender} picks from, as an array: a hash of numbered blocks. Any item
 * is read in constant time, and a large pool has few fields to write, keep and free.
 */
final class Pool {
  /** Part of the stored layout. */
  private static final int BLOCK = 64;

  private static final long DRAFT_MILLIS = Duration.ofMinutes(10).toMillis();

  private static final Step STAGE = Step.writeScript(Pool.class, "recommender/stage.lua");
  private static final Step PUBLISH = Step.writeScript(Pool.class, "recommender/publish.lua");
  private static final Step READ = Step.readScript(Pool.class, "recommender/read.lua");
  private static final Step UNLINK = Step.writeCommand("UNLINK");

  /** Some items, escaped, of one version of the pool. */
  record Sample(String version, long size, List<String> items) {}

  private final Kit kit;
  private final Key key;

  Pool(Kit kit, String name) {
    this.kit = kit;
    key = kit.keys().subject(name).child("pool");
  }

  void replace(Collection<String> items) {
    List<List<String>> blocks = Portions.ofIds(items, BLOCK);
    if (blocks.isEmpty()) {
      kit.run(UNLINK.on(key));
      return;
    }
    String version = UUID.randomUUID().toString();
    Key draft = key.child(version);
    Call stage = STAGE.on(draft);
    kit.runAll(
        IntStream.range(0, blocks.size())
            .mapToObj(i -> stage.with(i, String.join(" ", blocks.get(i)), DRAFT_MILLIS))
            .toList());
    int size = blocks.stream().mapToInt(List::size).sum();
    kit.run(PUBLISH.on(draft, key, key.child("old")).with(blocks.size(), size, version));
  }

  /** Places are fractions of the size, so that the first reader need not ask for that. */
  Sample read(Stream<Double> places) {
    Reply reply = kit.run(READ.on(key).with(Stream.concat(Stream.of(BLOCK), places).toArray()));
    return new Sample(reply.get(0).asString(), reply.get(1).asLong(), reply.get(2).asStrings());
  }
}
