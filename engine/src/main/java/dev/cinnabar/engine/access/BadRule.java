package dev.cinnabar.engine.access;

import java.util.regex.Pattern;

/** An ACL rule that cannot be applied. The message is the reason, and never holds a password. */
final class BadRule extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** From the first word that gives a password or a hash to the end, as it may hold spaces. */
  private static final Pattern SECRET = Pattern.compile("(?s)((?:^|[\\s(])[<>#!]).*");

  private final String reason;
  private final String rule;

  private BadRule(String reason, String rule) {
    super(reason);
    this.reason = reason;
    this.rule = rule;
  }

  BadRule(String reason) {
    this(reason, "");
  }

  static BadRule syntax() {
    return new BadRule("Syntax error");
  }

  static BadRule unknownName() {
    return new BadRule("Unknown command or category name in ACL");
  }

  /** Refuses text that would not come back from a file as one word. */
  static String requireOneWord(String text) {
    if (!isOneWord(text)) {
      throw syntax();
    }
    return text;
  }

  static boolean isOneWord(String text) {
    return text.chars().noneMatch(c -> c == 0 || c == ' ' || (c >= '\t' && c <= '\r'));
  }

  static String withoutSecrets(String rule) {
    return SECRET.matcher(rule).replaceFirst("$1(redacted)");
  }

  /** The same fault, blamed on a rule. */
  BadRule in(String faultyRule) {
    return new BadRule(reason, withoutSecrets(faultyRule));
  }

  /** For the client that sent the rule. */
  String asReply() {
    return rule.isEmpty() ? reason : "Error in ACL SETUSER modifier '" + rule + "': " + reason;
  }

  /** For a log. It shows only a command rule: any other may be a password that lost its sign. */
  String forLog() {
    boolean namesCommand = rule.startsWith("+") || rule.startsWith("-");
    return namesCommand ? "Error in applying operation '" + rule + "': " + reason : reason;
  }
}
