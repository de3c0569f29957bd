package dev.cinnabar;

import dev.cinnabar.step.Command;
import dev.cinnabar.step.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Raw commands that are sent together, without waiting for each reply. It is not a transaction. On
 * Cluster, only the commands for one node keep their order. For one thread at a time.
 */
public final class Pipeline {
  private final Function<List<Command>, List<Reply>> sender;
  private final List<Command> commands = new ArrayList<>();

  Pipeline(Function<List<Command>, List<Reply>> sender) {
    this.sender = sender;
  }

  /** Adds a command, as {@link Cinnabar#call} takes it. */
  public Pipeline add(Object... command) {
    commands.add(Command.of(command));
    return this;
  }

  /**
   * Sends the commands and empties the pipeline.
   *
   * @return a reply for each. That of a command which failed throws when it is read, so check each
   *     with {@link Reply#orThrow} or {@link Reply#failure}
   */
  public List<Reply> run() {
    List<Command> sent = List.copyOf(commands);
    commands.clear();
    return sender.apply(sent);
  }
}
