package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import dev.cinnabar.engine.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The list of the files that make up the log, in Redis 7's format.
 *
 * @param supersededAt the size that the log had when a snapshot overtook it, or {@link #CURRENT}.
 *     It is kept in a comment, and lapses if anyone appends to the log
 */
record Manifest(@Nullable Part base, List<Part> increments, long supersededAt) {
  /** One file of the log. */
  record Part(String name, long sequence) {}

  static final String SUFFIX = ".manifest";
  static final long CURRENT = -1;
  static final Manifest EMPTY = new Manifest(null, List.of(), CURRENT);

  private static final String SUPERSEDED = "# A snapshot is newer than this log of size ";

  static Manifest parse(Path file, byte[] content) {
    Manifest manifest = EMPTY;
    int offset = 0;
    for (String line : Bytes.text(content).split("\n", -1)) {
      try {
        manifest = manifest.withLine(line.strip());
      } catch (IllegalArgumentException e) {
        throw StorageException.unreadable(file, offset, e.getMessage());
      }
      offset += line.length() + 1;
    }
    if (manifest.parts().isEmpty()) {
      throw StorageException.unreadable(file, 0, "the manifest lists no file");
    }
    return manifest;
  }

  private Manifest withLine(String line) {
    if (line.startsWith(SUPERSEDED)) {
      return superseded(Long.parseLong(line.substring(SUPERSEDED.length())));
    }
    if (line.isEmpty() || line.startsWith("#")) {
      return this;
    }
    Map<String, String> fields = fieldsOf(line);
    String name = fields.getOrDefault("file", "");
    Part part = new Part(name, Longs.parse(Bytes.of(fields.getOrDefault("seq", ""))));
    String type = fields.getOrDefault("type", "");
    if (!isPlainName(name) || part.sequence < 0) {
      throw new IllegalArgumentException("a line must read 'file NAME seq NUMBER type LETTER'");
    } else if (type.equals("h")) {
      return this;
    } else if (lists(name)) {
      throw new IllegalArgumentException("the file " + name + " is listed twice");
    } else if (type.equals("b") && base == null) {
      return new Manifest(part, increments, supersededAt);
    } else if (type.equals("i") && part.sequence > lastSequence()) {
      return plus(part);
    }
    throw new IllegalArgumentException("the file's type is unknown, or the file is out of order");
  }

  private static Map<String, String> fieldsOf(String line) {
    List<byte[]> words = Words.split(Bytes.of(line), 0, line.length());
    Map<String, String> fields = new HashMap<>();
    for (int i = 0; words != null && i + 1 < words.size(); i += 2) {
      fields.put(Bytes.text(words.get(i)).toLowerCase(Locale.ROOT), Bytes.text(words.get(i + 1)));
    }
    return fields;
  }

  static boolean isPlainName(String name) {
    return name.matches("[^/\\\\\\p{Cntrl}]+") && !name.equals(".") && !name.equals("..");
  }

  /** In the order of loading. */
  List<Part> parts() {
    return Stream.concat(Stream.ofNullable(base), increments.stream()).toList();
  }

  private boolean lists(String name) {
    return parts().stream().anyMatch(part -> part.name.equals(name));
  }

  /**
   * The first part after a sequence number whose file is none of the log's, whoever named those.
   */
  Part newPart(String prefix, long after, String suffix) {
    long sequence = after + 1;
    while (lists(prefix + "." + sequence + suffix)) {
      sequence++;
    }
    return new Part(prefix + "." + sequence + suffix, sequence);
  }

  long lastSequence() {
    return increments.isEmpty() ? 0 : increments.get(increments.size() - 1).sequence;
  }

  Manifest plus(Part increment) {
    List<Part> longer = new ArrayList<>(increments);
    longer.add(increment);
    return new Manifest(base, longer, supersededAt);
  }

  Manifest superseded(long size) {
    return new Manifest(base, increments, size);
  }

  byte[] encode() {
    StringBuilder text = new StringBuilder();
    if (supersededAt != CURRENT) {
      text.append(SUPERSEDED).append(supersededAt).append('\n');
    }
    for (Part part : parts()) {
      String name =
          part.name.matches("[^ \"']+") ? part.name : '"' + part.name.replace("\"", "\\\"") + '"';
      String type = part.equals(base) ? "b" : "i";
      text.append("file " + name + " seq " + part.sequence + " type " + type + "\n");
    }
    return Bytes.of(text.toString());
  }
}
