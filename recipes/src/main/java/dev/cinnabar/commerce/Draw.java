package dev.cinnabar.commerce;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.check.Require;
import dev.cinnabar.step.Escapes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The result of a {@link Lottery}.
 *
 * @param awards one for each tier, the top prize first
 */
public record Draw(List<Award> awards) {
  /** Who won in a tier, in the order drawn. */
  public record Award(Tier tier, List<String> winners) {
    public Award {
      winners = List.copyOf(winners);
    }

    /** The prizes that were left over, for lack of entrants. */
    public int shortfall() {
      return tier.prizes() - winners.size();
    }

    private String format() {
      return Stream.concat(
              Stream.of(tier.name(), Integer.toString(tier.prizes())), winners.stream())
          .map(Escapes::escape)
          .collect(joining(":"));
    }

    private static Award parse(String line) {
      List<String> words = Arrays.stream(line.split(":", -1)).map(Escapes::unescape).toList();
      Tier tier = new Tier(words.get(0), Integer.parseInt(words.get(1)));
      return new Award(tier, words.subList(2, words.size()));
    }
  }

  public Draw {
    awards = List.copyOf(awards);
  }

  /** The winners of the tier with this name. */
  public List<String> winners(String tier) {
    return awards.stream()
        .filter(award -> award.tier.name().equals(tier))
        .findFirst()
        .orElseThrow(() -> Require.refusal("The tier", tier, "must be one of " + tiers()))
        .winners;
  }

  /** The prizes of all tiers that were left over, for lack of entrants. */
  public int shortfall() {
    return awards.stream().mapToInt(Award::shortfall).sum();
  }

  List<Tier> tiers() {
    return awards.stream().map(Award::tier).toList();
  }

  /** A line for each tier, {@code NAME:PRIZES:WINNER:WINNER}. */
  String format() {
    return awards.stream().map(Award::format).collect(joining("\n"));
  }

  static Draw parse(String text) {
    return new Draw(text.lines().map(Award::parse).toList());
  }
}
