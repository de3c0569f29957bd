package dev.cinnabar.engine.config;

import dev.cinnabar.engine.config.Setting.State;
import java.util.ArrayList;
import java.util.List;

/**
 * New values for some settings, which take effect together or not at all. All are in place before
 * any listener is asked, so settings that make sense only together, such as a certificate and its
 * key, can change in one step.
 */
public final class Changes {
  /** A value that cannot be taken. The message is the reason. */
  public static final class Refusal extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final String name;

    private Refusal(String name, IllegalArgumentException cause) {
      super(cause.getMessage(), cause);
      this.name = name;
    }

    /** The name under which the setting was added. */
    public String name() {
      return name;
    }
  }

  private record Change<T>(String name, Setting<T> setting, State<T> before, State<T> after) {
    void make() {
      setting.assign(after);
    }

    void takeBack() {
      setting.assign(before);
    }
  }

  private final List<Change<?>> changes = new ArrayList<>();

  /** Reads a value, or throws a {@link Refusal}. Nothing changes yet. */
  public <T> Changes add(String name, Setting<T> setting, String text) {
    try {
      return add(name, setting, setting.parse(text));
    } catch (IllegalArgumentException e) {
      throw new Refusal(name, e);
    }
  }

  <T> Changes add(String name, Setting<T> setting, State<T> state) {
    setting.requireUnpinned(state.value());
    changes.add(new Change<>(name, setting, setting.state(), state));
    return this;
  }

  /** Makes all of the changes, or throws a {@link Refusal}. */
  public void apply() {
    changes.forEach(Change::make);
    for (int i = 0; i < changes.size(); i++) {
      try {
        changes.get(i).setting.announce();
      } catch (IllegalArgumentException e) {
        throw takeBack(i, new Refusal(changes.get(i).name, e));
      }
    }
    changes.forEach(change -> change.setting.commit());
  }

  /** A listener that cannot go back, as when its old files have gone, must not stop the others. */
  private Refusal takeBack(int announced, Refusal refusal) {
    changes.forEach(Change::takeBack);
    for (Change<?> change : changes.subList(0, announced)) {
      try {
        change.setting.announce();
      } catch (IllegalArgumentException e) {
        refusal.addSuppressed(e);
      }
    }
    return refusal;
  }
}
