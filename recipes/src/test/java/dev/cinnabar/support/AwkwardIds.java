package dev.cinnabar.support;

import java.util.List;

/** Names and ids that upset hash tags, separators or encodings. No two may collide. */
public final class AwkwardIds {
  public static final List<String> ALL =
      List.of("a", "{a}b", "a}b", "{}", "a:b", "a%3Ab", "dead:order", "张三", "?", "\uD83D");

  private AwkwardIds() {}
}
