package dev.cinnabar.console.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.Primary;
import dev.cinnabar.console.inspect.Amounts;
import dev.cinnabar.console.inspect.Printable;
import dev.cinnabar.engine.text.Words;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.Reply;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** The reply to a line that a user has typed, laid out for reading and cut off if it is long. */
public record Transcript(String text, boolean failed) {
  private static final int MOST_CHARACTERS = 64 * 1024;

  /** A store can keep these for its own machine, and would take any visitor for that. */
  private static final Set<String> MAY_BE_LOCAL_ONLY = Set.of("CONFIG", "DEBUG", "MODULE");

  /**
   * Runs a line, whose quotes and escapes are those of {@code redis-cli}.
   *
   * @param node the primary for a command without a key, or empty for any
   */
  public static Transcript run(Cinnabar store, String node, String line, boolean fromThisMachine) {
    Object[] words = words(line);
    String name = Command.of(words).toString();
    if (!fromThisMachine && MAY_BE_LOCAL_ONLY.contains(name)) {
      throw new IllegalArgumentException(name + " is only for visitors on the console's machine");
    }
    Reply reply = primary(store, node).pipeline().add(words).run().get(0);
    StringBuilder text = new StringBuilder();
    layOut(reply, "", text);
    return new Transcript(text.toString(), reply.failure().isPresent());
  }

  private static Object[] words(String line) {
    byte[] bytes = line.getBytes(UTF_8);
    List<byte[]> words = Words.split(bytes, 0, bytes.length);
    if (words == null || words.isEmpty()) {
      throw new IllegalArgumentException(
          "Type a command. Each quote must be closed, and be followed by a space");
    }
    try {
      Command.of(words.toArray());
    } catch (IllegalArgumentException needsOwnConnection) {
      throw new IllegalArgumentException(
          Printable.of(words.get(0))
              + " would block or change a connection that the console shares. Use redis-cli for it",
          needsOwnConnection);
    }
    return words.toArray();
  }

  private static Primary primary(Cinnabar store, String node) {
    return store.primaries().stream()
        .filter(primary -> node.isEmpty() || primary.name().equals(node))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("No primary is at %.100s".formatted(node)));
  }

  private static void layOut(Reply reply, String indent, StringBuilder text) {
    if (reply.failure().isPresent() || reply.isNull()) {
      text.append(Printable.prose(reply.toString().getBytes(UTF_8)));
    } else if (reply.isList()) {
      layOutList(reply, indent, text);
    } else {
      byte[] bytes = reply.asBytes();
      int shown = Math.min(bytes.length, MOST_CHARACTERS);
      text.append(shown == 0 ? "(empty string)" : Printable.prose(Arrays.copyOf(bytes, shown)));
      if (shown < bytes.length) {
        text.append("… and ").append(Amounts.bytes(bytes.length - shown)).append(" more");
      }
    }
  }

  private static void layOutList(Reply list, String indent, StringBuilder text) {
    if (list.size() == 0) {
      text.append("(empty list)");
    }
    for (int i = 0; i < list.size(); i++) {
      text.append(i == 0 ? "" : "\n" + indent);
      if (text.length() > MOST_CHARACTERS) {
        text.append("… and ").append(Amounts.count(list.size() - i)).append(" more");
        return;
      }
      String number = (i + 1) + ") ";
      layOut(list.get(i), indent + " ".repeat(number.length()), text.append(number));
    }
  }
}
