package dev.cinnabar.engine.tracking;

import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.ClientPart;
import dev.cinnabar.engine.text.ByteString;
import java.util.NavigableSet;
import java.util.TreeSet;

/** One client's choice of what to be told, and where. */
final class Tracker implements ClientPart {
  static final long NO_REDIRECT = 0;

  /** Which keys a client hears of. */
  enum Mode {
    /** Those that it reads. */
    DEFAULT,
    /** Those that it reads right after {@code CLIENT CACHING YES}. */
    OPTIN,
    /** Those that it reads, but not right after {@code CLIENT CACHING NO}. */
    OPTOUT,
    /** All that start with one of its prefixes. */
    BCAST
  }

  final Client client;
  final NavigableSet<ByteString> prefixes = new TreeSet<>();
  private final Tracking tracking;
  Mode mode = Mode.DEFAULT;
  long redirect = NO_REDIRECT;
  boolean redirectBroken;

  /** It is not told of its own writes. */
  boolean noLoop;

  Tracker(Tracking tracking, Client client) {
    this.tracking = tracking;
    this.client = client;
  }

  @Override
  public void release() {
    tracking.remove(this);
  }

  @Override
  public void describe(Description description) {
    description.flag('t');
    if (redirectBroken) {
      description.flag('R');
    }
    if (mode == Mode.BCAST) {
      description.flag('B');
    }
    description.field("redir", redirect);
  }
}
