package dev.cinnabar.engine.access;

import dev.cinnabar.engine.command.server.Categories;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.text.Bytes;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The subcommands of {@code ACL}. */
final class AclCommands {
  private static final int DEFAULT_PASSWORD_BITS = 256;
  private static final int MAX_PASSWORD_BITS = 4096;
  private static final int BITS_PER_DIGIT = 4;

  private final Users users;

  AclCommands(Users users) {
    this.users = users;
  }

  void install(Core core, DenialLog log) {
    CommandTable.Family family = core.commands().family("server", "noscript loading stale");
    family.add("acl|cat", -2, "", AclCommands::categories);
    family.add("acl|deluser", -3, "admin", this::deleteUsers);
    family.add("acl|dryrun", -4, "admin", this::dryRun);
    family.add("acl|genpass", -2, "", AclCommands::generatePassword);
    family.add("acl|getuser", 3, "admin", this::getUser);
    family.add("acl|list", 2, "admin", call -> list(call.reply(), users.describe()));
    family.add("acl|load", 2, "admin runs_long", this::load);
    family.add("acl|log", -2, "admin", log::show);
    family.add("acl|save", 2, "admin runs_long", this::save);
    family.add("acl|setuser", -3, "admin", this::setUser);
    family.add("acl|users", 2, "admin", this::listNames);
    family.add("acl|whoami", 2, "", call -> call.reply().bulk(call.client().userName));
  }

  private void setUser(Call call) {
    try {
      users.change(call.nextText(), restAsText(call));
    } catch (BadRule fault) {
      throw Errors.error(fault.asReply());
    }
    call.reply().ok();
  }

  private void deleteUsers(Call call) {
    Set<String> names = new HashSet<>(restAsText(call));
    if (names.contains(Client.DEFAULT_USER)) {
      throw Errors.error("The 'default' user cannot be removed");
    }
    call.reply().integer(users.remove(names));
  }

  private void getUser(Call call) {
    Reply reply = call.reply();
    User user = users.find(call.nextText());
    if (user == null) {
      reply.nil();
      return;
    }
    List<Selector> selectors = user.selectors();
    reply.map(6);
    reply.bulk("flags");
    reply.set(user.flags().size());
    user.flags().forEach(reply::bulk);
    reply.bulk("passwords");
    list(reply, user.passwords().hashes());
    describe(reply, selectors.get(0));
    reply.bulk("selectors");
    reply.array(selectors.size() - 1);
    for (Selector selector : selectors.subList(1, selectors.size())) {
      reply.map(3);
      describe(reply, selector);
    }
  }

  private static void describe(Reply reply, Selector selector) {
    reply.bulk("commands");
    reply.bulk(selector.commands.describe());
    reply.bulk("keys");
    reply.bulk(selector.keys.describe());
    reply.bulk("channels");
    reply.bulk(selector.channels.describe());
  }

  private void listNames(Call call) {
    list(call.reply(), users.all().stream().map(User::name).toList());
  }

  private void dryRun(Call call) {
    String name = call.nextText();
    User user = users.find(name);
    if (user == null) {
      throw Errors.error("User '" + name + "' not found");
    }
    byte[][] args = call.rest().toArray(byte[][]::new);
    Command command = call.core().commands().find(args);
    if (command == null) {
      throw Errors.error("Command '" + Bytes.text(args[0]) + "' not found");
    } else if (!command.accepts(args.length)) {
      throw Errors.wrongArity(command.name());
    }
    Denial denial = user.judge(command, args);
    if (denial == null) {
      call.reply().ok();
    } else {
      call.reply().bulk(denial.explain(name, command, args));
    }
  }

  private static void categories(Call call) {
    if (call.remaining() > 1) {
      throw call.subcommandSyntax();
    }
    list(call.reply(), call.hasNext() ? commandsIn(call, call.nextText()) : Categories.ALL);
  }

  private static List<String> commandsIn(Call call, String asked) {
    String category = asked.toLowerCase(Locale.ROOT);
    if (!Categories.ALL.contains(category)) {
      throw Errors.error("Unknown category '" + asked + "'");
    }
    return call.core().commands().everything().stream()
        .filter(command -> command.categories().contains(category))
        .map(Command::name)
        .toList();
  }

  private static void generatePassword(Call call) {
    if (call.remaining() > 1) {
      throw call.subcommandSyntax();
    }
    long bits = call.hasNext() ? call.nextLong() : DEFAULT_PASSWORD_BITS;
    if (bits <= 0 || bits > MAX_PASSWORD_BITS) {
      throw Errors.error(
          "ACL GENPASS argument must be the number of bits for the output password, a positive"
              + " number up to "
              + MAX_PASSWORD_BITS);
    }
    int digits = ((int) bits + BITS_PER_DIGIT - 1) / BITS_PER_DIGIT;
    byte[] random = new byte[(digits + 1) / 2];
    new SecureRandom().nextBytes(random);
    call.reply().bulk(HexFormat.of().formatHex(random).substring(0, digits));
  }

  private void load(Call call) {
    try {
      users.replaceAll(file().read(users));
    } catch (IllegalArgumentException fault) {
      throw Errors.error(String.valueOf(fault.getMessage()));
    }
    call.reply().ok();
  }

  private void save(Call call) {
    try {
      file().write(users.describe());
    } catch (IOException e) {
      throw Errors.error("There was an error trying to save the ACLs: " + e);
    }
    call.reply().ok();
  }

  private AclFile file() {
    AclFile file = users.file();
    if (file == null) {
      throw Errors.error(
          "This Redis instance is not configured to use an ACL file. You may want to specify users"
              + " via the ACL SETUSER command and then issue a CONFIG REWRITE (assuming you have a"
              + " Redis configuration file set) in order to store users in the Redis"
              + " configuration.");
    }
    return file;
  }

  private static List<String> restAsText(Call call) {
    return call.rest().stream().map(Bytes::text).toList();
  }

  private static void list(Reply reply, List<String> texts) {
    reply.array(texts.size());
    texts.forEach(reply::bulk);
  }
}
