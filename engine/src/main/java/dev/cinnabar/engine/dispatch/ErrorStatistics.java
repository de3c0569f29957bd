package dev.cinnabar.engine.dispatch;

import java.util.Map;
import java.util.TreeMap;

/** Counts error replies by their codes. */
public final class ErrorStatistics {
  /** Scripts can make up codes without end. */
  private static final int MAX_CODES = 128;

  private static final int MAX_CODE_LENGTH = 32;

  private final Map<String, Long> byCode = new TreeMap<>();
  private long total;

  void count(String error) {
    total++;
    int space = error.indexOf(' ');
    String code = space < 0 || space > MAX_CODE_LENGTH ? "ERR" : error.substring(0, space);
    if (byCode.size() < MAX_CODES || byCode.containsKey(code)) {
      byCode.merge(code, 1L, Long::sum);
    }
  }

  public long total() {
    return total;
  }

  public Map<String, Long> byCode() {
    return byCode;
  }

  public void reset() {
    total = 0;
    byCode.clear();
  }
}
