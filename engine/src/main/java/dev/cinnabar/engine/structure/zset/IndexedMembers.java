package dev.cinnabar.engine.structure.zset;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.structure.TableCursor;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A large sorted set: a table that finds a member's {@link Scored} entry, and a tree that keeps the
 * same entries in order. A place is the table's.
 */
final class IndexedMembers extends Members {
  private static final int OBJECT_BYTES = 24;
  private static final int REMOVALS_AT_ONCE = 64;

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
    return Scored.score(table.array(place), table.start(place));
  }

  @Override
  int rankAt(long place) {
    return tree.rankOf(Entry.at(table, place));
  }

  @Override
  ScoredMember random(RandomGenerator random) {
    long place = table.random(random);
    return ScoredMember.at(table.array(place), table.start(place));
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
      Entry entry = Entry.at(table, cursor.place());
      visitor.visit(entry.array(), entry.offset(), entry.length(), entry.score());
    }
    return cursor.resumeAt();
  }

  @Override
  void insert(long absent, byte[] member, int offset, int length, double score) {
    long place = table.insert(absent, Scored.entry(member, offset, length, score));
    tree.insert(Entry.at(table, place));
  }

  @Override
  void rescore(long place, double score) {
    tree.touch(scoreAt(place), score);
    tree.remove(Entry.at(table, place));
    boolean shared = table.isShared(place);
    if (shared) {
      table.replace(place, table.entry(place).clone());
    }
    Scored.setScore(table.array(place), table.start(place), score);
    tree.insert(Entry.at(table, place));
    if (shared) {
      table.compact(1, tree::moved);
    }
  }

  @Override
  void remove(long place) {
    tree.remove(Entry.at(table, place));
    table.remove(place);
    table.compact(1, tree::moved);
  }

  @Override
  void removeRanks(int from, int count) {
    // The tree reads its entries while it mends itself, so they leave it first.
    byte[][] members = new byte[Math.min(count, REMOVALS_AT_ONCE)][];
    for (int left = count; left > 0; left -= members.length) {
      int batch = Math.min(left, members.length);
      MemberCursor cursor = cursor(from, batch, false);
      for (int i = 0; cursor.next(); i++) {
        members[i] = cursor.member();
      }
      tree.remove(from, batch);
      for (int i = 0; i < batch; i++) {
        table.remove(table.find(members[i]));
      }
    }
    table.compact(count, tree::moved);
  }

  @Override
  IndexedMembers copy() {
    HashTable<byte[]> copy = table.copy();
    return new IndexedMembers(copy, tree.copy(copy.arena()));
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
