package dev.cinnabar.engine.structure.zset;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.structure.TableCursor;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A large sorted set: a table that finds a member's {@link Scored} entry, and a tree that keeps the
 * same arrays in order. A place is the table's.
 */
final class IndexedMembers extends Members {
  private static final int OBJECT_BYTES = 24;

  final HashTable<byte[]> table;
  private final RankTree tree;

  IndexedMembers(HashTable<byte[]> table, RankTree tree) {
    this.table = table;
    this.tree = tree;
  }

  @Override
  int size() {
    return table.size();
  }

  @Override
  long find(byte[] member, int offset, int length) {
    return table.find(member, offset, length);
  }

  @Override
  double scoreAt(long place) {
    return Scored.score(table.entry(place), 0);
  }

  @Override
  int rankAt(long place) {
    return tree.rankOf(table.entry(place));
  }

  @Override
  ScoredMember random(RandomGenerator random) {
    return ScoredMember.at(table.entry(table.random(random)), 0);
  }

  @Override
  int countBelow(double score, byte[] member) {
    return tree.countBelow(score, member);
  }

  @Override
  MemberCursor cursor(int from, int count, boolean reverse) {
    return tree.cursor(from, count, reverse);
  }

  @Override
  long scan(long position, long count, SortedSetValue.Visitor visitor) {
    TableCursor cursor = table.scan(position, count);
    while (cursor.next()) {
      byte[] entry = cursor.array();
      visitor.visit(
          entry, Prefixed.offset(entry, 0), Prefixed.length(entry, 0), Scored.score(entry, 0));
    }
    return cursor.resumeAt();
  }

  @Override
  void insert(long absent, byte[] member, int offset, int length, double score) {
    byte[] entry = Scored.entry(member, offset, length, score);
    table.insert(absent, entry);
    tree.insert(entry);
  }

  @Override
  void rescore(long place, double score) {
    byte[] entry = table.entry(place);
    tree.remove(tree.rankOf(entry), 1);
    if (table.isShared(place)) {
      entry = entry.clone();
      table.replace(place, entry);
    }
    Scored.setScore(entry, 0, score);
    tree.insert(entry);
  }

  @Override
  void remove(long place) {
    tree.remove(rankAt(place), 1);
    table.remove(place);
  }

  @Override
  void removeRanks(int from, int count) {
    for (MemberCursor cursor = cursor(from, count, false); cursor.next(); ) {
      table.remove(table.find(cursor.array(), cursor.offset(), cursor.length()));
    }
    tree.remove(from, count);
  }

  @Override
  IndexedMembers copy() {
    return new IndexedMembers(table.copy(), tree.copy());
  }

  @Override
  long memory() {
    return OBJECT_BYTES + table.memory() + tree.memory();
  }

  @Override
  @Nullable Region packed() {
    return null;
  }

  @Override
  void checkInvariants() {
    check(tree.checkInvariants() == table.size(), "the tree and the table are of one size");
  }
}
