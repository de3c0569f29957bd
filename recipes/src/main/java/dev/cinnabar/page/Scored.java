package dev.cinnabar.page;

import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import java.util.ArrayList;
import java.util.List;

/** A member of a sorted set, as it is stored, and its score. */
public record Scored(String member, double score) {
  /** Reads members and scores in turn, as {@code ZRANGE ... WITHSCORES} gives them. */
  public static List<Scored> listOf(Reply reply) {
    List<Scored> members = new ArrayList<>(reply.size() / 2);
    for (int i = 0; i < reply.size(); i += 2) {
      members.add(new Scored(reply.get(i).asString(), reply.get(i + 1).asDouble()));
    }
    return members;
  }

  /** The id of a member that was stored with {@link Escapes#escape}. */
  public String id() {
    return Escapes.unescape(member);
  }
}
