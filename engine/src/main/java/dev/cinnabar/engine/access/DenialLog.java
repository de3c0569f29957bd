package dev.cinnabar.engine.access;

import dev.cinnabar.engine.command.client.ClientLine;
import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.memory.RecentEntries;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.text.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code ACL LOG}, and the counts of denials in {@code INFO}. Strangers can add to it, so its texts
 * are cut short and its entries count against the heap's budget.
 */
final class DenialLog {
  private static final int MAX_TEXT = 1024;
  private static final int ENTRY_BYTES = 256;
  private static final int DEFAULT_COUNT = 10;

  /** A denial joins a like entry if that is among so many of the latest, and at most so old. */
  private static final int JOIN_DEPTH = 10;

  private static final long JOIN_MILLIS = 60_000;

  private record Subject(Denial.Reason reason, String context, String object, String user) {}

  private record Entry(
      Subject subject, long id, long count, long createdAt, long updatedAt, String client) {
    long bytes() {
      return (long) ENTRY_BYTES
          + subject.object().length()
          + subject.user().length()
          + client.length();
    }
  }

  private final Setting<Long> maxLength;
  private final RecentEntries<Entry> recent;
  private final Map<Denial.Reason, Long> counts = new HashMap<>();
  private long nextId;

  DenialLog(Core core) {
    recent = new RecentEntries<>(core.budget(), Entry::bytes);
    maxLength = core.config().declare("acllog-max-len", Format.integer(0, Long.MAX_VALUE), 128L);
    core.info().add(Info.Section.STATS, this::describe);
    core.info().onReset(counts::clear);
    core.onStop(recent::clear);
  }

  void add(Call call, Denial denial, String user) {
    counts.merge(denial.reason(), 1L, Long::sum);
    String object =
        denial.reason() == Denial.Reason.COMMAND
            ? call.command().name()
            : Bytes.text(call.arg(denial.position()), MAX_TEXT);
    Subject subject = new Subject(denial.reason(), contextOf(call), object, shortened(user));
    long now = call.now();
    String client = shortened(ClientLine.of(call.client(), now));
    Entry like = takeLike(subject, now);
    Entry entry =
        like == null
            ? new Entry(subject, nextId++, 1, now, now, client)
            : new Entry(subject, like.id(), like.count() + 1, like.createdAt(), now, client);
    recent.add(entry, maxLength.get());
  }

  private static String shortened(String text) {
    return text.substring(0, Math.min(text.length(), MAX_TEXT));
  }

  private static String contextOf(Call call) {
    if (call.origin() == Call.Origin.SCRIPT) {
      return "lua";
    }
    boolean queued = call.origin() == Call.Origin.TRANSACTION;
    return queued || call.client().transaction() != null ? "multi" : "toplevel";
  }

  private @Nullable Entry takeLike(Subject subject, long now) {
    for (Entry entry : recent.newest(JOIN_DEPTH)) {
      if (entry.subject().equals(subject) && now - entry.updatedAt() <= JOIN_MILLIS) {
        recent.remove(entry);
        return entry;
      }
    }
    return null;
  }

  /** The command {@code ACL LOG}. */
  void show(Call call) {
    if (call.remaining() > 1) {
      throw call.subcommandSyntax();
    }
    if (call.take("RESET")) {
      recent.clear();
      call.reply().ok();
      return;
    }
    long count = call.hasNext() ? Math.max(0, call.nextLong()) : DEFAULT_COUNT;
    List<Entry> entries = recent.newest(count);
    call.reply().array(entries.size());
    entries.forEach(entry -> write(call.reply(), entry, call.now()));
  }

  private static void write(Reply reply, Entry entry, long now) {
    reply.map(10);
    field(reply, "count").integer(entry.count());
    field(reply, "reason").bulk(entry.subject().reason().label());
    field(reply, "context").bulk(entry.subject().context());
    field(reply, "object").bulk(entry.subject().object());
    field(reply, "username").bulk(entry.subject().user());
    field(reply, "age-seconds").real((now - entry.updatedAt()) / 1000.0);
    field(reply, "client-info").bulk(entry.client());
    field(reply, "entry-id").integer(entry.id());
    field(reply, "timestamp-created").integer(entry.createdAt());
    field(reply, "timestamp-last-updated").integer(entry.updatedAt());
  }

  private static Reply field(Reply reply, String name) {
    reply.bulk(name);
    return reply;
  }

  private void describe(Info.Fields fields) {
    fields.put("acl_access_denied_auth", counts.getOrDefault(Denial.Reason.AUTH, 0L));
    fields.put("acl_access_denied_cmd", counts.getOrDefault(Denial.Reason.COMMAND, 0L));
    fields.put("acl_access_denied_key", counts.getOrDefault(Denial.Reason.KEY, 0L));
    fields.put("acl_access_denied_channel", counts.getOrDefault(Denial.Reason.CHANNEL, 0L));
  }
}
