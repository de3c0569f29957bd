package dev.cinnabar.ranking;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.check.Require;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Terms;
import dev.cinnabar.ranking.Window.AllTime;
import dev.cinnabar.ranking.Window.LastDays;
import dev.cinnabar.step.Key;
import dev.cinnabar.time.CalendarPeriod;
import dev.cinnabar.time.Periods;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules of a {@link Leaderboard}. They are fixed by its first write. */
public final class LeaderboardBuilder {
  private static final int MAX_DAYS = 366;

  /** How long a rolling board outlives its last day, for clients whose clocks are slow. */
  private static final Duration GRACE = Duration.ofHours(1);

  private static final Pattern RULES =
      Pattern.compile(
          "(?<wins>high|low) wins"
              + "(?:, (?:per (?<period>day|week|month)|last (?<days>\\d+) days) in (?<zone>.+))?");

  private final Kit kit;
  private String wins = "high";
  private boolean allowEviction;

  LeaderboardBuilder(Kit kit) {
    this.kit = kit;
  }

  /** Ranks the lowest score first, as for lap times. */
  public LeaderboardBuilder lowWins() {
    wins = "low";
    return this;
  }

  /**
   * Accepts a store whose {@code maxmemory-policy} may evict part of a board, whose ranks are then
   * wrong.
   */
  public LeaderboardBuilder allowEviction() {
    allowEviction = true;
    return this;
  }

  /** A board of all time. */
  public Leaderboard build() {
    Window window = new AllTime(kit);
    Terms.Agreement terms = Rules.agreeOn(kit, wins + " wins", null);
    EvictionCheck eviction = EvictionCheck.ofLastingKeys(kit, allowEviction);
    return new Leaderboard(new BoardSteps(kit, terms, eviction, wins, () -> window));
  }

  /**
   * A new board for each day, week or month in a zone.
   *
   * @param retention how long a board is kept after its period. It is no rule, and may change
   */
  public PeriodicLeaderboard buildPeriodic(CalendarPeriod period, ZoneId zone, Duration retention) {
    Periods periods = new Periods(kit.time(), zone, period, retention);
    String rules = rules("per " + period.name().toLowerCase(Locale.ROOT), zone);
    EvictionCheck eviction = EvictionCheck.ofExpiringKeys(kit, allowEviction);
    return new PeriodicLeaderboard(
        kit, Rules.agreeOn(kit, rules, retention), eviction, wins, periods);
  }

  /**
   * The board that the writes of the last 1 to 366 days alone would make, today included. The first
   * reads after midnight wait while the members of the day that has left are ranked anew. A client
   * whose day begins over 5 minutes before the store's gets a {@link
   * dev.cinnabar.error.RefusedException} with the code {@code CLOCK}, in place of ending a day for
   * all.
   */
  public Leaderboard buildRolling(int days, ZoneId zone) {
    Require.between("days", days, 1, MAX_DAYS);
    Periods periods = new Periods(kit.time(), zone, CalendarPeriod.DAY, GRACE);
    Terms.Agreement terms = Rules.agreeOn(kit, rules("last " + days + " days", zone), null);
    List<Key> keys = LastDays.keysOf(kit);
    EvictionCheck eviction = EvictionCheck.ofExpiringKeys(kit, allowEviction);
    return new Leaderboard(
        new BoardSteps(
            kit, terms, eviction, wins, () -> new LastDays(keys, periods, days, periods.today())));
  }

  private String rules(String span, ZoneId zone) {
    return wins + " wins, " + span + " in " + zone.normalized();
  }

  Optional<Leaderboard> buildAsStored() {
    return Rules.PLACE.read(kit).map(this::buildFrom);
  }

  private Leaderboard buildFrom(Terms stored) {
    Matcher rules = RULES.matcher(stored.rules());
    if (!rules.matches()) {
      throw new IllegalStateException(
          "The board %s has the rules '%s', which this version does not know"
              .formatted(kit.name(), stored.rules()));
    }
    wins = rules.group("wins");
    if (rules.group("zone") == null) {
      return build();
    }
    ZoneId zone = ZoneId.of(rules.group("zone"));
    if (rules.group("days") != null) {
      return buildRolling(Integer.parseInt(rules.group("days")), zone);
    }
    CalendarPeriod period = CalendarPeriod.valueOf(rules.group("period").toUpperCase(Locale.ROOT));
    return buildPeriodic(period, zone, requireNonNull(stored.retention(), "retention")).current();
  }
}
