package dev.cinnabar.cli.migrate;

import dev.cinnabar.step.Reply;

/** How many elements to ask for next, so that a page has about the same bytes whatever they are. */
final class PageSize {
  private static final int MOST = 1000;

  private int elements = 1;
  private long bytes;

  /** Ends a page, and sizes the next by it. */
  int next() {
    long fitting = (long) elements * Content.LARGE_BYTES / Math.max(1, bytes);
    elements = (int) Math.max(1, Math.min(fitting, Math.min(MOST, 2L * elements)));
    bytes = 0;
    return elements;
  }

  /** A string of the present page. */
  byte[] count(Reply string) {
    byte[] content = string.asBytes();
    bytes += content.length;
    return content;
  }
}
