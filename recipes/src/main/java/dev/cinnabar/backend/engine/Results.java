package dev.cinnabar.backend.engine;

import dev.cinnabar.engine.Result;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.step.Reply;
import java.util.List;

/** Turns the engine's results into replies. */
final class Results {
  private Results() {}

  static Reply toReply(Result result) {
    if (result.isNull()) {
      return Reply.NULL;
    }
    if (result.isList()) {
      List<Result> results = result.asList();
      Reply[] elements = new Reply[results.size()];
      for (int i = 0; i < elements.length; i++) {
        elements[i] = toReply(results.get(i));
      }
      return Reply.of(elements);
    }
    try {
      return Reply.of(result.asBytes());
    } catch (CommandException e) {
      return toReply(e);
    }
  }

  static Reply toReply(CommandException error) {
    return Reply.failed(new RefusedException(error.getMessage()));
  }
}
