package dev.cinnabar.console.doctor;

import java.util.List;
import java.util.Map;

/**
 * What the doctor has found, so far or in all. Names of keys are in printable form.
 *
 * @param keysExpected how many there were at the start, or 0 if that is unknown
 * @param findings the gravest first
 * @param bigKeys the largest, by memory
 * @param measures by {@link Measure#toString name}; one that could not be taken is absent
 * @param notChecked what was left out, and why
 */
public record Report(
    boolean complete,
    long keysScanned,
    long keysExpected,
    List<Finding> findings,
    List<BigKey> bigKeys,
    List<Share> byType,
    List<Share> byPrefix,
    Map<String, Double> measures,
    List<String> notChecked) {

  public enum Severity {
    DANGER,
    WARNING,
    NOTE
  }

  /** Something that may be wrong, where it was seen, and what to do. */
  public record Finding(Severity severity, String title, List<String> evidence, String advice) {}

  /** Its length is in bytes for a string, and otherwise in elements. */
  public record BigKey(String name, String type, long length, long memory) {}

  /** The keys of one type or prefix. */
  public record Share(String name, long keys, long memory, long keysWithoutTtl) {
    Share plus(Share other) {
      return new Share(
          name, keys + other.keys, memory + other.memory, keysWithoutTtl + other.keysWithoutTtl);
    }
  }
}
