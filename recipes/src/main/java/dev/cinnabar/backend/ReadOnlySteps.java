package dev.cinnabar.backend;

import dev.cinnabar.error.RefusedException;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.Reply;
import java.util.Collections;
import java.util.List;

/** Refuses each step that writes, and a bulk that holds one. All else goes to the store. */
public record ReadOnlySteps(Backend store) implements Backend {
  private static Reply refusal() {
    return Reply.failed(new RefusedException("READONLY This Cinnabar's recipes may only read"));
  }

  @Override
  public Reply run(Call call) {
    return call.step().writes() ? refusal() : store.run(call);
  }

  @Override
  public List<Reply> runAll(List<Call> calls) {
    return calls.stream().anyMatch(call -> call.step().writes())
        ? Collections.nCopies(calls.size(), refusal())
        : store.runAll(calls);
  }

  @Override
  public List<Reply> send(List<Command> commands) {
    return store.send(commands);
  }

  @Override
  public List<Place> primaries() {
    return store.primaries();
  }

  @Override
  public List<Reply> sendTo(Place primary, List<Command> commands) {
    return store.sendTo(primary, commands);
  }

  @Override
  public List<Reply> logInAgain() {
    return store.logInAgain();
  }

  @Override
  public List<Reply> askPrimaries(Command command) {
    return store.askPrimaries(command);
  }

  @Override
  public Feed openFeed() {
    return store.openFeed();
  }

  @Override
  public void close() {
    store.close();
  }
}
