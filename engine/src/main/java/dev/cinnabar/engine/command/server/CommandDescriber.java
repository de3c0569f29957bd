package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.reply.Reply;
import java.util.List;
import java.util.stream.Stream;

/** Writes commands in the shapes of {@code COMMAND INFO} and {@code COMMAND DOCS}. */
final class CommandDescriber {
  private final Reply reply;

  CommandDescriber(Reply reply) {
    this.reply = reply;
  }

  void describe(List<Command> commands) {
    reply.array(commands.size());
    commands.forEach(this::describe);
  }

  void describe(Command command) {
    reply.array(10);
    reply.bulk(command.name());
    reply.integer(command.arity());
    labels(
        Stream.of(Flag.values())
            .filter(Flag::isListed)
            .filter(command::is)
            .map(Flag::label)
            .toList());
    keyRange(command.keySpecs());
    labels(categories(command));
    labels(List.of()); // Tips are for cluster clients.
    reply.set(command.keySpecs().size());
    command.keySpecs().forEach(this::keySpec);
    if (command.subcommands().isEmpty()) {
      reply.set(0);
    } else {
      describe(command.subcommands());
    }
  }

  private static List<String> categories(Command command) {
    return Categories.ALL.stream().filter(command.categories()::contains).map("@"::concat).toList();
  }

  void labels(List<String> labels) {
    reply.set(labels.size());
    labels.forEach(reply::status);
  }

  /** The first key, the last key and the step of the one run of keys that older clients know. */
  private void keyRange(List<KeySpec> specs) {
    int first = 0;
    int last = 0;
    int step = 0;
    for (KeySpec spec : specs) {
      if (spec.isFixed() && (first == 0 || spec.index() == last + 1)) {
        first = first == 0 ? spec.index() : first;
        last = spec.last() < 0 ? spec.last() : spec.index() + spec.last();
        step = spec.step();
      }
    }
    reply.integer(first);
    reply.integer(last);
    reply.integer(step);
  }

  private void keySpec(KeySpec spec) {
    reply.map(3);
    reply.bulk("flags");
    labels(spec.flags());
    beginSearch(spec);
    findKeys(spec);
  }

  private void beginSearch(KeySpec spec) {
    String keyword = spec.keyword();
    if (keyword != null) {
      step("begin_search", "keyword", 2);
      field("keyword", keyword);
      field("startfrom", spec.index());
    } else if (spec.index() > 0) {
      step("begin_search", "index", 1);
      field("index", spec.index());
    } else {
      step("begin_search", "unknown", 0);
    }
  }

  private void findKeys(KeySpec spec) {
    if (spec.index() == 0) {
      step("find_keys", "unknown", 0);
    } else if (spec.counted()) {
      step("find_keys", "keynum", 3);
      field("keynumidx", 0);
      field("firstkey", 1);
      field("keystep", spec.step());
    } else {
      step("find_keys", "range", 3);
      field("lastkey", spec.last());
      field("keystep", spec.step());
      field("limit", spec.limit());
    }
  }

  private void step(String name, String type, int fields) {
    reply.bulk(name);
    reply.map(2);
    field("type", type);
    reply.bulk("spec");
    reply.map(fields);
  }

  /** The table holds no prose, but redis-cli prints a summary whether there is one or not. */
  void document(List<Command> commands) {
    reply.map(commands.size());
    for (Command command : commands) {
      boolean container = !command.subcommands().isEmpty();
      reply.bulk(command.name());
      reply.map(container ? 3 : 2);
      field("summary", String.join(" ", categories(command)));
      field("group", command.group());
      if (container) {
        reply.bulk("subcommands");
        document(command.subcommands());
      }
    }
  }

  private void field(String name, String value) {
    reply.bulk(name);
    reply.bulk(value);
  }

  private void field(String name, int value) {
    reply.bulk(name);
    reply.integer(value);
  }
}
