package dev.cinnabar.engine.conf;

import dev.cinnabar.engine.config.FileNames;
import dev.cinnabar.engine.text.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Turns files into directives, with each {@code include} replaced by what it names. */
final class DirectiveReader {
  static final String INCLUDE = "include";
  static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private static final int MAX_DEPTH = 16;
  private static final int MAX_FILES = 4096;
  private static final int MAX_MEGABYTES = 16;

  private final Deque<Path> open = new ArrayDeque<>();
  private int filesLeft = MAX_FILES;
  private int bytesLeft = MAX_MEGABYTES << 20;

  List<Directive> read(Path file) throws IOException {
    for (Path including : open) {
      if (Files.isSameFile(including, file)) {
        throw new IOException("It includes itself");
      }
    }
    if (open.size() > MAX_DEPTH) {
      throw new IOException("Includes are nested more than " + MAX_DEPTH + " deep");
    }
    open.push(file);
    try (InputStream in = Files.newInputStream(file)) {
      return read(file.toString(), in);
    } finally {
      open.pop();
    }
  }

  List<Directive> read(String source, InputStream in) throws IOException {
    List<String> lines = lines(text(in));
    List<Directive> directives = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Directive directive = parse(source, lines, i);
      if (directive != null) {
        directives.addAll(expand(directive));
      }
    }
    return directives;
  }

  /** The content, with one char per byte. */
  String text(InputStream in) throws IOException {
    byte[] content = in.readNBytes(bytesLeft + 1);
    if (content.length > bytesLeft || filesLeft == 0) {
      throw new IOException(
          "The configuration is more than " + MAX_MEGABYTES + " MB or " + MAX_FILES + " files");
    }
    bytesLeft -= content.length;
    filesLeft--;
    return Bytes.text(content);
  }

  static List<String> lines(String text) {
    return text.substring(text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0)
        .lines()
        .toList();
  }

  static @Nullable Directive parse(String source, List<String> lines, int index) {
    return Directive.parse(source + ", line " + (index + 1), lines.get(index));
  }

  /** The directive itself, or those that it includes. */
  List<Directive> expand(Directive directive) {
    if (!directive.name().equals(INCLUDE)) {
      return List.of(directive);
    }
    List<Directive> included = new ArrayList<>();
    Path current = FileNames.path(directive.onlyValue());
    try {
      for (Path file : Wildcards.expand(current)) {
        current = file;
        included.addAll(read(file));
      }
    } catch (IOException e) {
      throw directive.problem("Cannot include " + current + ": " + FileNames.reason(e));
    } catch (PatternSyntaxException e) {
      throw directive.problem("Cannot include " + current + ": " + e.getDescription());
    }
    return included;
  }
}
