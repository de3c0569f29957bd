package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.ClientPart;
import dev.cinnabar.engine.dispatch.CommandObserver;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.Sizes;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.WeakHashMap;

/** {@code MONITOR}: shows each command, but for the administrative ones, to those who ask. */
final class Monitors implements CommandObserver {
  /** The most that escaping makes of one byte, times the copies made on the way to a monitor. */
  private static final int LINE_BYTES_PER_BYTE = 4 * 3;

  private final Core core;
  private final Set<Client> monitors = new LinkedHashSet<>();

  /** The argument arrays of blocked commands, which are not shown again when they wake. */
  private final Set<Object> blocked = Collections.newSetFromMap(new WeakHashMap<>());

  private final class Monitor implements ClientPart {
    private final Client client;

    Monitor(Client client) {
      this.client = client;
    }

    @Override
    public void release() {
      monitors.remove(client);
      if (monitors.isEmpty()) {

        core.dispatcher().observers().setActive(Monitors.this, false);
      }
    }

    @Override
    public void describe(Description description) {
      description.flag('O');
    }
  }

  private Monitors(Core core) {
    this.core = core;
  }

  static void install(Core core) {
    core.commands()
        .family("server", "admin noscript loading stale")
        .add("monitor", 1, "", new Monitors(core)::monitor);
  }

  private void monitor(Call call) {
    if (!call.mayBlock()) {
      throw Errors.error("MONITOR isn't allowed for DENY BLOCKING client");
    }
    if (monitors.add(call.client())) {
      call.client().attach(new Monitor(call.client()));
      core.dispatcher().observers().setActive(this, true);
    }
    call.reply().ok();
  }

  /** The commands that run scripts are shown before those that the script calls. */
  @Override
  public void starting(Call call) {
    if (call.command().is(Flag.SKIP_MONITOR)) {
      show(call);
    }
  }

  @Override
  public void finished(Call call, long nanos) {
    if (!blocked.remove(call.sent()) && !call.command().is(Flag.SKIP_MONITOR)) {
      show(call);
    }
    if (call.client().isBlocked()) {
      blocked.add(call.args());
    }
  }

  private void show(Call call) {
    if (call.command().is(Flag.ADMIN) || call.origin() == Call.Origin.REPLAY) {
      return;
    }
    if (core.budget().fits(LINE_BYTES_PER_BYTE * Sizes.of(call.sent()))) {
      String line = line(call, Redaction.apply(call));
      monitors.forEach(monitor -> monitor.push(reply -> reply.status(line)));
    } else {
      monitors.forEach(core.clients()::drop);
    }
  }

  private String line(Call call, byte[][] args) {
    long micros = core.clock().micros();
    String source =
        call.origin() == Call.Origin.SCRIPT ? "lua" : call.client().endpoint().remoteAddress();
    StringBuilder line = new StringBuilder();
    line.append(String.format(Locale.ROOT, "%d.%06d", micros / 1_000_000, micros % 1_000_000));
    line.append(" [").append(call.db().index()).append(' ').append(source).append(']');
    for (byte[] arg : args) {
      line.append(" \"");
      for (byte character : arg) {
        escape(line, character);
      }
      line.append('"');
    }
    return line.toString();
  }

  private static void escape(StringBuilder line, byte character) {
    int named = "\\\"\n\r\t\007\b".indexOf(character);
    if (named >= 0) {
      line.append('\\').append("\\\"nrtab".charAt(named));
    } else if (character >= ' ' && character <= '~') {
      line.append((char) character);
    } else {
      HexFormat.of().toHexDigits(line.append("\\x"), character);
    }
  }
}
