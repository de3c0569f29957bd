package dev.cinnabar.messaging;

import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.Objects.requireNonNull;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.cinnabar.check.Require;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A cron expression in a zone. The library only matches local times; what happens when clocks
 * change is decided here. An expression for every hour keeps its pace in real time. Any other fires
 * once for a time that comes twice, and at the end of the gap for times that are skipped.
 */
final class Cron {
  private static final int MAX_LENGTH = 1000;
  private static final int UNIX_FIELDS = 5;
  private static final CronParser UNIX = parser(CronType.UNIX);
  private static final CronParser WITH_SECONDS = parser(CronType.SPRING53);
  private static final Pattern EVERY_HOUR = Pattern.compile("(\\*|0-23)(/1)?|0/1|@hourly");

  private final ExecutionTime times;
  private final boolean everyHour;
  private final ZoneId zone;

  /** Takes five fields, or six that start with the second, or a word such as {@code @daily}. */
  Cron(String expression, ZoneId zone) {
    Require.between("The length of the cron expression", expression.length(), 0, MAX_LENGTH);
    String[] fields = expression.strip().split("\\s+", -1);
    this.zone = requireNonNull(zone, "zone");
    everyHour = EVERY_HOUR.matcher(fields[Math.max(0, fields.length - 4)]).matches();
    try {
      CronParser parser = fields.length == UNIX_FIELDS ? UNIX : WITH_SECONDS;
      times = ExecutionTime.forCron(parser.parse(String.join(" ", fields)).validate());
    } catch (RuntimeException e) {
      throw refusal(expression, "must be valid, with 5 fields or 6 (" + e.getMessage() + ")");
    }
  }

  private static CronParser parser(CronType type) {
    return new CronParser(CronDefinitionBuilder.instanceDefinitionFor(type));
  }

  static IllegalArgumentException refusal(String expression, String rule) {
    return Require.refusal("The cron expression", "'" + expression + "'", rule);
  }

  /** The first firing that is later than a time, if there is one. */
  Optional<Instant> after(Instant time) {
    Instant from = time.truncatedTo(SECONDS);
    return everyHour ? byRealTime(from, zone.getRules().getOffset(from), from) : byLocalTime(from);
  }

  /** Searches each stretch of one offset in turn, from the one that holds {@code within}. */
  private Optional<Instant> byRealTime(Instant from, ZoneOffset offset, Instant within) {
    ZoneOffsetTransition change = zone.getRules().nextTransition(within);
    return nextLocal(LocalDateTime.ofInstant(from, offset))
        .map(local -> local.toInstant(offset))
        .flatMap(
            next ->
                change == null || next.isBefore(change.getInstant())
                    ? Optional.of(next)
                    : byRealTime(
                        change.getInstant().minusSeconds(1),
                        change.getOffsetAfter(),
                        change.getInstant()));
  }

  private Optional<Instant> byLocalTime(Instant from) {
    LocalDateTime local = LocalDateTime.ofInstant(from, zone);
    ZoneOffsetTransition overlap = zone.getRules().getTransition(local);
    if (overlap != null && !from.isBefore(overlap.getInstant())) {
      local = overlap.getDateTimeBefore().minusSeconds(1);
    }
    return nextLocal(local).map(this::firstReaching);
  }

  private Instant firstReaching(LocalDateTime local) {
    ZoneOffsetTransition change = zone.getRules().getTransition(local);
    return change != null && change.isGap() ? change.getInstant() : local.atZone(zone).toInstant();
  }

  private Optional<LocalDateTime> nextLocal(LocalDateTime local) {
    return times.nextExecution(local.atZone(ZoneOffset.UTC)).map(ZonedDateTime::toLocalDateTime);
  }
}
