package dev.cinnabar.server;

/** What a client sent cannot be read or held. It is told why, and hung up on. */
final class ProtocolException extends Exception {
  private static final long serialVersionUID = 1L;

  private final String reply;

  private ProtocolException(String reply) {
    super(reply, null, false, false);
    this.reply = reply;
  }

  static ProtocolException malformed(String reason) {
    return new ProtocolException("ERR Protocol error: " + reason);
  }

  static ProtocolException tooLarge() {
    return new ProtocolException(
        "OOM the command is larger than client-query-buffer-limit, the free heap"
            + " or what a client may send before AUTH");
  }

  String reply() {
    return reply;
  }
}
