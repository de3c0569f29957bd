package dev.cinnabar.messaging;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A job's member in a sorted set, which {@code place.lua} describes.
 *
 * @param field its escaped id
 */
record JobPlace(String member, String field, int priority, int failures, int lapses) {
  /** A ready job's score is its due time in ms, less this for each step of priority. */
  static final long PRIORITY_STEP = 10_000_000_000_000L;

  /** From this many lapses on, a job may be what kills its workers. */
  static final int SUSPECT_LAPSES = 2;

  private static final int RADIX = Character.MAX_RADIX;
  private static final String PROCESS = digits(new SecureRandom().nextLong(1L << 51), 10);
  private static final AtomicLong LAST_TICKET = new AtomicLong();

  static JobPlace parse(String member) {
    if (member.indexOf(':') < 0) {
      return new JobPlace(member, member, 0, 0, 0);
    }
    String[] parts = member.split(":", -1);
    return new JobPlace(
        member,
        parts[5],
        Integer.parseInt(parts[2]),
        Integer.parseInt(parts[3]),
        Integer.parseInt(parts[4]));
  }

  /** Unique, and after all earlier ones of this process in the order of text. */
  static String newTicket() {
    long now = MILLISECONDS.toMicros(System.currentTimeMillis());
    return digits(LAST_TICKET.updateAndGet(last -> Math.max(last + 1, now)), 11) + PROCESS;
  }

  static String firstMember(String ticket, String field, int priority) {
    return ticket + ":0:" + priority + ":0:0:" + field;
  }

  private static String digits(long number, int width) {
    String digits = Long.toString(number, RADIX);
    return "0".repeat(width - digits.length()) + digits;
  }

  int attempts() {
    return failures + lapses;
  }

  boolean isSuspect() {
    return lapses >= SUSPECT_LAPSES;
  }
}
