package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandObserver;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.script.FunctionLibraries;
import java.io.IOException;
import java.util.List;

/** Lends the last snapshot the function libraries, which scripting has dropped by then. */
final class KeptLibraries implements CommandObserver {
  private final Core core;
  private final FunctionLibraries libraries;
  private List<byte[]> sources = List.of();

  KeptLibraries(Core core) {
    this.core = core;
    libraries = core.service(FunctionLibraries.class);
  }

  /** Watching costs every command a little, so it is off unless closing would take a snapshot. */
  void setWatching(boolean watching) {
    sources = libraries.sources();
    core.dispatcher().observers().setActive(this, watching);
  }

  @Override
  public void finished(Call call, long nanos) {
    if (call.command().parent() != null && call.command().group().equals("scripting")) {
      sources = libraries.sources();
    }
  }

  void lendTo(Background.Step step) throws IOException {
    try {
      libraries.restore(sources, FunctionLibraries.Policy.FLUSH);
      step.run();
    } finally {
      libraries.flush();
    }
  }
}
