package dev.cinnabar.writebehind;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Shard;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** A recipe's side of write-behind. The {@link dev.cinnabar.writebehind package} has the steps. */
public final class Marks {
  private Marks() {}

  /** The keys that {@code mark} in {@code mark.lua} takes as {@code line} and {@code states}. */
  public static List<Key> keys(Shard shard) {
    return List.of(line(shard), states(shard));
  }

  /**
   * What a recipe gives its user.
   *
   * @param reader reads the list that was given to {@code mark}. If the marked key was a {@link
   *     Key#child child} of the subject's, it also gets that child's name
   */
  public static <T> WriteBehind<T> writeBehind(
      Kit kit, BiFunction<Reply, Optional<String>, T> reader) {
    return new WriteBehind<>(kit, reader, Pace.DEFAULT);
  }

  /** What a recipe throws when it is asked for write-behind but sets no marks. */
  public static IllegalStateException untracked(Kit kit) {
    return new IllegalStateException(
        "'%s' does not track its changes: build it with trackChanges(), in every client"
            .formatted(kit.name()));
  }

  static Key line(Shard shard) {
    return shard.common("unwritten");
  }

  static Key states(Shard shard) {
    return shard.common("unwritten-states");
  }
}
