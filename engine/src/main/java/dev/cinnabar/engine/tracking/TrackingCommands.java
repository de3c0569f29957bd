package dev.cinnabar.engine.tracking;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.text.ByteString;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.tracking.Tracker.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The subcommands of {@code CLIENT} that steer tracking. */
public final class TrackingCommands {
  private static final long OFF = -1;

  private final Tracking tracking;

  private TrackingCommands(Tracking tracking) {
    this.tracking = tracking;
  }

  public static void install(Core core, CommandTable.Family family) {
    TrackingCommands commands = new TrackingCommands(new Tracking(core));
    family.add("client|tracking", -3, "", commands::tracking);
    family.add("client|caching", 3, "", commands::caching);
    family.add("client|getredir", 2, "", TrackingCommands::replyRedirect);
    family.add("client|trackinginfo", 2, "", commands::info);
  }

  private void tracking(Call call) {
    byte[] state = call.next();
    TrackingOptions options = new TrackingOptions(call);
    if (Bytes.isWord(state, "ON")) {
      enable(call, options);
    } else if (Bytes.isWord(state, "OFF")) {
      call.client().detach(Tracker.class);
    } else {
      throw Errors.syntax();
    }
    call.reply().ok();
  }

  private void enable(Call call, TrackingOptions options) {
    Mode mode = options.checkedMode(call.client().part(Tracker.class));
    List<ByteString> prefixes =
        mode == Mode.BCAST && options.prefixes.isEmpty()
            ? List.of(new ByteString(Bytes.EMPTY))
            : options.prefixes;
    if (!options.prefixes.isEmpty()) {
      call.core().budget().require(prefixes.stream().mapToLong(Prefixes::sizeOf).sum());
    }
    Tracker tracker = tracking.enable(call.client(), prefixes);
    tracker.mode = mode;
    tracker.noLoop = options.noLoop;
    tracker.redirect = options.redirect;
    tracker.redirectBroken = false;
  }

  private void caching(Call call) {
    Tracker tracker = call.client().part(Tracker.class);
    if (tracker == null) {
      throw Errors.error(
          "CLIENT CACHING can be called only when the client is in tracking mode with OPTIN or"
              + " OPTOUT mode enabled");
    }
    boolean yes = call.take("YES");
    if (!yes && !call.take("NO")) {
      throw Errors.syntax();
    }
    Mode needed = yes ? Mode.OPTIN : Mode.OPTOUT;
    if (tracker.mode != needed) {
      throw Errors.error(
          "CLIENT CACHING %s is only valid when tracking is enabled in %s mode."
              .formatted(yes ? "YES" : "NO", needed));
    }
    tracking.makeException(tracker);
    call.reply().ok();
  }

  private static void replyRedirect(Call call) {
    Tracker tracker = call.client().part(Tracker.class);
    call.reply().integer(tracker == null ? OFF : tracker.redirect);
  }

  private void info(Call call) {
    Tracker tracker = call.client().part(Tracker.class);
    List<String> flags = tracker == null ? List.of("off") : flags(tracker);
    Reply reply = call.reply();
    reply.map(3);
    reply.bulk("flags");
    reply.set(flags.size());
    flags.forEach(reply::bulk);
    reply.bulk("redirect");
    replyRedirect(call);
    reply.bulk("prefixes");
    reply.bulks(
        tracker == null ? List.of() : tracker.prefixes.stream().map(ByteString::bytes).toList());
  }

  private List<String> flags(Tracker tracker) {
    List<String> flags = new ArrayList<>(List.of("on"));
    if (tracker.mode != Mode.DEFAULT) {
      flags.add(tracker.mode.name().toLowerCase(Locale.ROOT));
    }
    if (tracking.makesException(tracker) && tracker.mode != Mode.DEFAULT) {
      flags.add(tracker.mode == Mode.OPTIN ? "caching-yes" : "caching-no");
    }
    if (tracker.noLoop) {
      flags.add("noloop");
    }
    if (tracker.redirectBroken) {
      flags.add("broken_redirect");
    }
    return flags;
  }
}
