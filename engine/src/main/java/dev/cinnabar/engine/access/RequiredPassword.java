package dev.cinnabar.engine.access;

import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandObserver;
import dev.cinnabar.engine.dispatch.Core;
import java.util.function.Consumer;

/**
 * The setting {@code requirepass}. A {@code CONFIG SET} that fails on another setting puts the old
 * value back, which may be none while the default user has a password by ACL rules. So a change is
 * passed on only when its command is over and has not taken it back.
 */
final class RequiredPassword implements CommandObserver {
  private final Core core;
  private final Setting<String> setting;
  private Consumer<String> listener = password -> {};
  private boolean changed;

  RequiredPassword(Core core) {
    this.core = core;
    setting = core.config().declare("requirepass", Format.text(), "").secret();
  }

  /** Empty for none. */
  String get() {
    return setting.get();
  }

  /** Tells a listener of the changes from now on. */
  void follow(Consumer<String> newListener) {
    listener = newListener;
    // One command sets a value once, so a second notice is the undoing of the first.
    setting.onValue(password -> setChanged(!changed));
    setChanged(false);
  }

  private void setChanged(boolean value) {
    changed = value;
    core.dispatcher().observers().setActive(this, value);
  }

  @Override
  public void finished(Call call, long nanos) {
    settled();
  }

  /** For a change that no command has made. */
  @Override
  public void settled() {
    setChanged(false);
    listener.accept(get());
  }
}
