package dev.cinnabar.writebehind;

import java.util.List;

/** Stores changes in the user's database. */
@FunctionalInterface
public interface ChangeWriter<T> {
  /**
   * Returns only when all the changes are safely stored. If it throws, they come again, at first in
   * smaller batches. A batch is never empty.
   */
  void write(List<Change<T>> changes) throws Exception;
}
