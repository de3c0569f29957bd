package dev.cinnabar.engine.tracking;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.text.ByteString;
import dev.cinnabar.engine.tracking.Tracker.Mode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The options of {@code CLIENT TRACKING}, and the rules for combining them. */
final class TrackingOptions {
  private static final String DISABLE_FIRST =
      " before disabling tracking for this client, and then re-enabling it with a different mode.";

  final List<ByteString> prefixes = new ArrayList<>();
  long redirect = Tracker.NO_REDIRECT;
  boolean noLoop;
  private final Set<Mode> modes = EnumSet.noneOf(Mode.class);

  TrackingOptions(Call call) {
    while (call.hasNext()) {
      if (call.take("REDIRECT", 1)) {
        readRedirect(call);
      } else if (call.take("PREFIX", 1)) {
        prefixes.add(new ByteString(call.next()));
      } else if (call.take("NOLOOP")) {
        noLoop = true;
      } else {
        modes.add(readMode(call));
      }
    }
  }

  private void readRedirect(Call call) {
    refuseIf(
        redirect != Tracker.NO_REDIRECT, "A client can only redirect to a single other client");
    redirect = call.nextLong();
    refuseIf(
        call.core().clients().find(redirect) == null,
        "The client ID you want redirect to does not exist");
  }

  private static Mode readMode(Call call) {
    for (Mode mode : Mode.values()) {
      if (mode != Mode.DEFAULT && call.take(mode.name())) {
        return mode;
      }
    }
    throw Errors.syntax();
  }

  /** The mode asked for, or an error if it cannot follow the client's present tracking. */
  Mode checkedMode(@Nullable Tracker present) {
    boolean broadcast = modes.contains(Mode.BCAST);
    refuseIf(!broadcast && !prefixes.isEmpty(), "PREFIX option requires BCAST mode to be enabled");
    refuseIf(
        present != null && (present.mode == Mode.BCAST) != broadcast,
        "You can't switch BCAST mode on/off" + DISABLE_FIRST);
    refuseIf(broadcast && modes.size() > 1, "OPTIN and OPTOUT are not compatible with BCAST");
    refuseIf(modes.size() > 1, "You can't specify both OPTIN mode and OPTOUT mode");
    Mode mode = modes.stream().findAny().orElse(Mode.DEFAULT);
    refuseIf(
        present != null
            && present.mode != mode
            && present.mode != Mode.DEFAULT
            && mode != Mode.DEFAULT,
        "You can't switch OPTIN/OPTOUT mode" + DISABLE_FIRST);
    refuseOverlaps(present == null ? new TreeSet<>() : present.prefixes);
    return mode;
  }

  private void refuseOverlaps(NavigableSet<ByteString> existing) {
    NavigableSet<ByteString> provided = new TreeSet<>();
    for (ByteString prefix : prefixes) {
      ByteString other = Prefixes.overlapping(prefix, provided);
      if (other != null) {
        throw overlap(other, "another provided", prefix);
      }
      other = Prefixes.overlapping(prefix, existing);
      if (other != null) {
        throw overlap(prefix, "an existing", other);
      }
      provided.add(prefix);
    }
  }

  private static CommandException overlap(ByteString first, String kind, ByteString second) {
    return Errors.error(
        "Prefix '%s' overlaps with %s prefix '%s'. Prefixes for a single client must not overlap."
            .formatted(first, kind, second));
  }

  private static void refuseIf(boolean wrong, String problem) {
    if (wrong) {
      throw Errors.error(problem);
    }
  }
}
