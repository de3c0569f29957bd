package dev.cinnabar.engine.command.server;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.CommandObserver;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.memory.RecentEntries;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.text.Bytes;
import java.util.Arrays;
import java.util.List;

/** {@code SLOWLOG}: the latest commands that took long. They count against the heap's budget. */
final class SlowLog implements CommandObserver {
  private static final int MAX_ARGUMENTS = 32;
  private static final int MAX_ARGUMENT_BYTES = 128;
  private static final int ENTRY_BYTES = 192;
  private static final int DEFAULT_COUNT = 10;

  private record Entry(
      long id, long second, long micros, byte[][] args, String address, String name) {
    long bytes() {
      return ENTRY_BYTES + Sizes.of(args) + name.length();
    }
  }

  private final Core core;
  private final RecentEntries<Entry> recent;
  private long thresholdNanos;
  private long maxLength;
  private long nextId;

  private SlowLog(Core core) {
    this.core = core;
    recent = new RecentEntries<>(core.budget(), Entry::bytes);
  }

  static void install(Core core) {
    SlowLog log = new SlowLog(core);
    core.config()
        .declare("slowlog-log-slower-than", Format.integer(-1, Long.MAX_VALUE), 10_000L)
        .onValue(log::setThreshold);
    core.config()
        .declare("slowlog-max-len", Format.integer(0, Long.MAX_VALUE), 128L)
        .onValue(length -> log.maxLength = length);
    CommandTable.Family family = core.commands().family("server", "admin loading stale");
    family.add("slowlog|get", -2, "", log::get);
    family.add("slowlog|len", 2, "", call -> call.reply().integer(log.recent.size()));
    family.add("slowlog|reset", 2, "", log::reset);
    core.onStop(log.recent::clear);
  }

  private void setThreshold(long micros) {
    thresholdNanos = micros < 0 ? Long.MAX_VALUE : MICROSECONDS.toNanos(micros);
    core.dispatcher().observers().setActive(this, micros >= 0);
  }

  @Override
  public void finished(Call call, long nanos) {
    if (nanos >= thresholdNanos) {
      add(call, nanos);
    }
  }

  private void add(Call call, long nanos) {
    Client client = call.client();
    if (call.command().is(Flag.SKIP_SLOWLOG)
        || call.origin() == Call.Origin.REPLAY
        || client.isBlocked()) {
      return;
    }
    Entry entry =
        new Entry(
            nextId++,
            call.now() / 1000,
            nanos / 1000,
            shorten(Redaction.apply(call)),
            client.endpoint().remoteAddress(),
            client.name);
    recent.add(entry, maxLength);
  }

  /** Copies, since a handler may have stored an argument as a value that will change. */
  private static byte[][] shorten(byte[][] args) {
    byte[][] kept = new byte[Math.min(args.length, MAX_ARGUMENTS)][];
    for (int i = 0; i < kept.length; i++) {
      int more = args[i].length - MAX_ARGUMENT_BYTES;
      String rest = more > 0 ? "... (" + more + " more bytes)" : "";
      kept[i] = Bytes.of(Bytes.text(args[i], MAX_ARGUMENT_BYTES) + rest);
    }
    if (args.length > kept.length) {
      int more = args.length - kept.length + 1;
      kept[kept.length - 1] = Bytes.of("... (" + more + " more arguments)");
    }
    return kept;
  }

  private void get(Call call) {
    if (call.remaining() > 1) {
      throw call.subcommandSyntax();
    }
    long count =
        call.hasNext()
            ? call.nextLong(-1, Long.MAX_VALUE, "count should be greater than or equal to -1")
            : DEFAULT_COUNT;
    List<Entry> entries = recent.newest(count < 0 ? Long.MAX_VALUE : count);
    Reply reply = call.reply();
    reply.array(entries.size());
    for (Entry entry : entries) {
      reply.array(6);
      reply.integer(entry.id());
      reply.integer(entry.second());
      reply.integer(entry.micros());
      reply.bulks(Arrays.asList(entry.args()));
      reply.bulk(entry.address());
      reply.bulk(entry.name());
    }
  }

  private void reset(Call call) {
    recent.clear();
    call.reply().ok();
  }
}
