package dev.cinnabar.junit;

import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.script.Scripting;
import dev.cinnabar.engine.text.RandomIds;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes an engine lose what a restart loses. The engine and its listening socket stay, so that a
 * Cinnabar on it goes on, and no other process can take the port in between.
 */
final class Restarts {
  private record Initial(Setting<?> setting, Setting.@Nullable Request request, Runnable undo) {
    void restore() {
      if (!Objects.equals(setting.request(), request)) {
        undo.run();
      }
    }
  }

  private final Core core;
  private final List<Initial> settings;

  /** Call it before any client connects. */
  Restarts(Core core) {
    this.core = core;
    settings =
        core.config().all().values().stream()
            .map(setting -> new Initial(setting, setting.request(), setting.undo()))
            .toList();
  }

  void restart() {
    core.lock()
        .run(
            () -> {
              cutClients();
              core.service(Scripting.class).forgetScripts();
              settings.forEach(Initial::restore);
              core.dispatcher().endUnit();
              core.info().reset();
              beginRun();
            });
  }

  /** Of two fields with one name, {@code INFO} shows the later. */
  private void beginRun() {
    String id = RandomIds.next();
    long startedAt = core.clock().millis();
    core.info()
        .add(
            Info.Section.SERVER,
            fields -> {
              Duration uptime = Duration.ofMillis(core.clock().millis() - startedAt);
              fields.put("run_id", id);
              fields.put("uptime_in_seconds", uptime.toSeconds());
              fields.put("uptime_in_days", uptime.toDays());
            });
  }

  void dropConnections() {
    core.lock().run(this::cutClients);
  }

  private void cutClients() {
    core.clients().all().stream().filter(Restarts::wouldNotice).forEach(core.clients()::cut);
  }

  /** A remote Cinnabar replaces an idle connection unnoticed, so one in this process keeps its. */
  private static boolean wouldNotice(Client client) {
    return !client.endpoint().isInProcess() || client.subscriptions > 0;
  }
}
