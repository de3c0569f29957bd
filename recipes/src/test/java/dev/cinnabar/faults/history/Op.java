package dev.cinnabar.faults.history;

/**
 * One line of the history.
 *
 * @param number unique among the ops of its workload
 * @param start with {@code end}, by {@link System#nanoTime}, which a machine's processes share
 * @param result what the workload noted, or the failure's message
 */
record Op(
    String workload,
    int process,
    long number,
    long start,
    long end,
    Outcome outcome,
    String result) {
  enum Outcome {
    DONE,
    NOT_APPLIED,
    UNKNOWN,
    /** An exception that no fault of the store excuses. */
    BROKEN
  }

  static Op parse(String line) {
    String[] fields = line.split(" ", 7);
    return new Op(
        fields[0],
        Integer.parseInt(fields[1]),
        Long.parseLong(fields[2]),
        Long.parseLong(fields[3]),
        Long.parseLong(fields[4]),
        Outcome.valueOf(fields[5]),
        fields[6]);
  }

  String line() {
    return "%s %d %d %d %d %s %s"
        .formatted(workload, process, number, start, end, outcome, result.replace('\n', ' '));
  }

  boolean isDone() {
    return outcome == Outcome.DONE;
  }
}
