package dev.cinnabar.kit;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;

/** The smallest recipe: a count for each subject. */
public final class Tally {
  public static final Step ADD = Step.writeScript(Tally.class, "add.lua");
  public static final Step GET = Step.readCommand("GET");

  public final Kit kit;

  public Tally(Cinnabar cinnabar, String name) {
    kit = cinnabar.kit("tally", name);
  }

  public Call adding(String id, long amount) {
    return ADD.on(kit.keys().subject(id)).with(amount);
  }

  public long add(String id, long amount) {
    return kit.run(adding(id, amount)).asLong();
  }

  public long get(String id) {
    return kit.run(GET.on(kit.keys().subject(id))).optional().map(Reply::asLong).orElse(0L);
  }
}
