package dev.cinnabar.console.inspect;

import dev.cinnabar.Primary;
import dev.cinnabar.step.Reply;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The fields of a reply to {@code INFO}, or the parts of one field. Servers differ in which. */
public final class Info {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

  private final Map<String, String> fields = new LinkedHashMap<>();

  private Info(String text, String between, char within) {
    for (String field : text.split(between, -1)) {
      int split = field.indexOf(within);
      if (split > 0) {
        fields.put(field.substring(0, split), field.substring(split + 1));
      }
    }
  }

  /** The usual sections, and each command's counts. */
  public static Info of(Primary primary) {
    return parse(primary.call("INFO", "default", "commandstats"));
  }

  /** Also each command's percentiles, which cost the server more. */
  public static Info withLatencies(Primary primary) {
    return parse(primary.call("INFO", "all"));
  }

  static Info parse(Reply reply) {
    return new Info(reply.asString(), "\r\n", ':');
  }

  /** Empty if there is no such field. */
  public String text(String name) {
    return fields.getOrDefault(name, "");
  }

  public boolean hasNumber(String name) {
    return NUMBER.matcher(text(name)).matches();
  }

  /** 0 if there is no such number. */
  public double number(String name) {
    return hasNumber(name) ? Double.parseDouble(text(name)) : 0;
  }

  public long count(String name) {
    return (long) number(name);
  }

  /** Fields such as {@code cmdstat_get:calls=2,usec=9}, by the rest of their names. */
  public SortedMap<String, Info> family(String prefix) {
    SortedMap<String, Info> family = new TreeMap<>();
    fields.forEach(
        (name, parts) -> {
          if (name.startsWith(prefix) && parts.contains("=")) {
            family.put(name.substring(prefix.length()), new Info(parts, ",", '='));
          }
        });
    return family;
  }

  /** Those that hold keys, by number. Redis 8 also has fields such as {@code db0_distrib_…}. */
  public SortedMap<String, Info> databases() {
    SortedMap<String, Info> databases = family("db");
    databases.keySet().removeIf(name -> !name.matches("\\d+"));
    return databases;
  }

  /** Whether the last snapshot, or the last write to the log, has failed. */
  public boolean persistenceFails() {
    return text("rdb_last_bgsave_status").equals("err")
        || text("aof_last_write_status").equals("err");
  }

  /** Such as {@code Valkey 8.0.1}. All of them also claim a version of Redis. */
  public String product() {
    if (fields.containsKey("cinnabar_version")) {
      return "Cinnabar " + text("cinnabar_version");
    }
    return fields.containsKey("valkey_version")
        ? "Valkey " + text("valkey_version")
        : "Redis " + text("redis_version");
  }
}
