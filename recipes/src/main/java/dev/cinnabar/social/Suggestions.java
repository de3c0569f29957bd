package dev.cinnabar.social;

import dev.cinnabar.kit.Portions;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Ranks whom a user may know: each account that the user follows votes for those it follows. */
record Suggestions(Side following, String user) {
  private static final Step ZRANGE = Step.readCommand("ZRANGE");

  /** Of each account, so that one that follows a million does not make everybody's call slow. */
  private static final int LATEST = 1000;

  private static final int VOTERS_PER_ROUND = 64;

  List<String> best(int limit) {
    List<String> voters = idsIn(following.kit().run(latestOf(user)));
    Map<String, Integer> votes = votesOf(voters);
    votes.remove(user);
    voters.forEach(votes::remove);
    List<String> ranked =
        votes.entrySet().stream()
            .sorted(
                Map.Entry.<String, Integer>comparingByValue()
                    .reversed()
                    .thenComparing(Map.Entry.comparingByKey()))
            .map(Map.Entry::getKey)
            .toList();
    boolean followsOnlyVoters = voters.size() < LATEST;
    return (followsOnlyVoters ? ranked : notFollowed(ranked, limit)).stream().limit(limit).toList();
  }

  private Map<String, Integer> votesOf(List<String> voters) {
    Map<String, Integer> votes = new HashMap<>();
    for (List<String> round : Portions.of(voters, VOTERS_PER_ROUND)) {
      for (Reply theirs : following.kit().runAll(round.stream().map(this::latestOf).toList())) {
        idsIn(theirs).forEach(id -> votes.merge(id, 1, Integer::sum));
      }
    }
    return votes;
  }

  private List<String> notFollowed(List<String> ranked, int enough) {
    List<String> strangers = new ArrayList<>();
    for (List<String> chunk : Portions.of(ranked, Cursor.MAX_SIZE)) {
      if (strangers.size() >= enough) {
        break;
      }
      Reply scores = following.kit().run(following.scoring(user, chunk));
      for (int i = 0; i < chunk.size(); i++) {
        if (scores.get(i).isNull()) {
          strangers.add(chunk.get(i));
        }
      }
    }
    return strangers;
  }

  private Call latestOf(String id) {
    return ZRANGE.on(following.key(id)).with(0, LATEST - 1, "REV");
  }

  private static List<String> idsIn(Reply members) {
    return members.asStrings().stream().map(Escapes::unescape).toList();
  }
}
