package dev.cinnabar.cli.migrate;

import java.util.List;

/** What is done with each of the source's keys. Several threads call it at once. */
interface Pass {
  /** Takes keys of one of the source's databases, and the target's database for them. */
  void take(int database, List<Item> items, Database target);
}
