package dev.cinnabar.engine.access;

import dev.cinnabar.engine.config.AtomicFile;
import dev.cinnabar.engine.config.FileNames;
import dev.cinnabar.engine.text.Bytes;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * The file that {@code aclfile} names: a line for each user, in words without quoting. It is read
 * and written through streams, which an interrupted caller does not close.
 */
final class AclFile {
  private static final int MAX_BYTES = 16 << 20;
  private static final int MAX_FAULTS = 20;
  private static final String BYTE_ORDER_MARK = FileNames.encode("\uFEFF");

  private final String name;
  private final Path path;

  /** As in Redis, a relative name starts from the data's directory. */
  AclFile(String directory, String name) {
    this.name = name;
    path = FileNames.path(directory).resolve(FileNames.path(name)).toAbsolutePath();
  }

  /** The file's users, or an {@link IllegalArgumentException} that lists its faults by line. */
  List<User> read(Users users) {
    Map<String, User> found = new HashMap<>();
    List<String> faults = new ArrayList<>();
    Iterator<String> lines = text().lines().iterator();
    for (int number = 1; lines.hasNext() && faults.size() < MAX_FAULTS; number++) {
      try {
        readLine(User.words(lines.next()), users, found);
      } catch (BadRule fault) {
        faults.add(name + ":" + number + ": " + fault.forLog());
      }
    }
    if (!faults.isEmpty()) {
      faults.add(
          "WARNING: ACL errors detected, no change to the previously active ACL rules was"
              + " performed");
      throw new IllegalArgumentException(String.join(". ", faults));
    }
    return List.copyOf(found.values());
  }

  private static void readLine(List<String> words, Users users, Map<String, User> found) {
    if (words.isEmpty()) {
      return;
    }
    if (words.size() < 2 || !words.get(0).equalsIgnoreCase("user")) {
      throw new BadRule("A line should start with user keyword followed by the username");
    }
    User user = users.create(words.get(1), words.subList(2, words.size()));
    if (found.put(user.name(), user) != null) {
      throw new BadRule("Duplicate user '" + user.name() + "' found");
    }
  }

  private String text() {
    try (InputStream in = new FileInputStream(path.toFile())) {
      String text = Bytes.text(in.readNBytes(MAX_BYTES + 1));
      requireSmall(text);
      return text.startsWith(BYTE_ORDER_MARK) ? text.substring(BYTE_ORDER_MARK.length()) : text;
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "Error loading ACLs, opening file '" + name + "': " + e.getMessage(), e);
    }
  }

  private static void requireSmall(String text) throws IOException {
    if (text.length() > MAX_BYTES) {
      throw new IOException("an ACL file may hold at most " + MAX_BYTES + " bytes");
    }
  }

  /** Replaces the file whole or not at all, with one that only its owner can read. */
  void write(List<String> lines) throws IOException {
    String text = String.join("\n", lines) + "\n";
    requireSmall(text);
    Path target = Files.exists(path) ? path.toRealPath() : path;
    AtomicFile.replace(target, Bytes.of(text), draft -> {});
  }
}
