package dev.cinnabar.backend;

import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.Reply;
import java.util.List;

/**
 * A store. Any thread may call it, and an interrupt neither ends a call nor is lost. A failure of
 * the store is returned as a {@link Reply#failed failed reply}. Once closed, it throws {@link
 * #closed()}.
 */
public interface Backend extends AutoCloseable {
  /** A primary, as the one that serves a slot. */
  record Place(int slot, String name) {}

  Reply run(Call call);

  /** Calls of one writing step in one slot are applied in their order. */
  List<Reply> runAll(List<Call> calls);

  /** Sends raw commands without waiting in between, and repeats none that may have run. */
  List<Reply> send(List<Command> commands);

  /** The primaries as they are known now, in the order of their first slots. */
  List<Place> primaries();

  /** As {@link #send}, to one primary. */
  List<Reply> sendTo(Place primary, List<Command> commands);

  /** Offers the login again, and gives each primary's answer. */
  List<Reply> logInAgain();

  /** Sends a command that changes nothing to every primary. */
  List<Reply> askPrimaries(Command command);

  /** Throws a {@link CinnabarException} if the store cannot be reached. */
  Feed openFeed();

  @Override
  void close();

  static IllegalStateException closed() {
    return new IllegalStateException("This Cinnabar is closed");
  }
}
