package dev.cinnabar.commerce;

import dev.cinnabar.check.Require;
import dev.cinnabar.commerce.Draw.Award;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;

/** Chooses the winners of a {@link Lottery} by their ranks, and so reads no other entrant. */
record Drum(Kit kit, Key entrants, RandomGenerator random) {
  private static final Step ZRANGE = Step.readCommand("ZRANGE");

  static void requireFit(List<Tier> tiers) {
    long prizes = tiers.stream().mapToLong(Tier::prizes).sum();
    Require.between("The number of prizes", prizes, 1, Tier.MOST_PRIZES);
    Set<String> names = new HashSet<>();
    for (Tier tier : tiers) {
      if (!names.add(tier.name())) {
        throw Require.refusal("The name of two tiers", tier.name(), "each must have its own");
      }
    }
  }

  Draw choose(List<Tier> tiers, long count, boolean repeats) {
    Shuffle ranks = new Shuffle(count, random);
    List<Award> awards = new ArrayList<>();
    for (Tier tier : tiers) {
      List<Long> drawn = (repeats ? new Shuffle(count, random) : ranks).take(tier.prizes());
      List<String> winners =
          kit.runAll(drawn.stream().map(at -> ZRANGE.on(entrants).with(at, at)).toList()).stream()
              .flatMap(one -> one.asStrings().stream())
              .map(Escapes::unescape)
              .toList();
      awards.add(new Award(tier, winners));
    }
    return new Draw(awards);
  }
}
