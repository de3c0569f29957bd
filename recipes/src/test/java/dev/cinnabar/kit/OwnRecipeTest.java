package dev.cinnabar.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.step.Step;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;

/** The recipe that the manual builds. */
class OwnRecipeTest {
  public static final class Visits {
    private static final Step ADD = Step.writeScript(Visits.class, "add.lua");
    private final Kit kit;

    public Visits(Cinnabar cinnabar, String name) {
      kit = cinnabar.kit("visits", name);
    }

    public long add(String page, long amount) {
      return kit.run(ADD.on(kit.keys().subject(page)).with(amount)).asLong();
    }
  }

  @OnEveryBackend
  void clientsShareItsCounts(Store store) {
    new Visits(store.open(), "site").add("home", 2);
    assertThat(new Visits(store.open(), "site").add("home", 3)).isEqualTo(5);
  }
}
