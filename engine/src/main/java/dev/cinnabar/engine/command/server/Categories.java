package dev.cinnabar.engine.command.server;

import java.util.List;

/** The ACL categories of commands, without their {@code @}. */
public final class Categories {
  /** In the order in which {@code ACL CAT} and {@code COMMAND} list them. */
  public static final List<String> ALL =
      List.of(
          ("keyspace read write set sortedset list hash string bitmap hyperloglog geo stream pubsub"
                  + " admin fast slow blocking dangerous connection transaction scripting")
              .split(" ", -1));

  private Categories() {}
}
