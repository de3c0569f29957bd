package dev.cinnabar.engine.structure.zset;

import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.text.ByteString;

/** A copy of a sorted set's member, with its score. */
public record ScoredMember(ByteString member, double score) {
  static ScoredMember at(byte[] array, int at) {
    return new ScoredMember(new ByteString(Prefixed.copy(array, at)), Scored.score(array, at));
  }
}
