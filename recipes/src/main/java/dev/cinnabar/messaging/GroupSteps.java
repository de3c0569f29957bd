package dev.cinnabar.messaging;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The keys of one consumer group, and the calls on them. {@code log/group.lua} has the layout. */
final class GroupSteps {
  static final String FROM_THE_BEGINNING = "0";
  static final String FROM_NOW = "$";

  private static final Step ZCARD = Step.readCommand("ZCARD");
  private static final Step UNREAD = Step.readScript(GroupSteps.class, "log/unread.lua");
  private static final Step READ_DEAD = Step.readScript(GroupSteps.class, "log/read-dead.lua");
  private static final Step CREATE = write("create-group");
  private static final Step REMOVE = write("remove-group");
  private static final Step CLAIM = write("claim");
  private static final Step RENEW = write("renew");
  private static final Step ACKNOWLEDGE = write("acknowledge");
  private static final Step GIVE_BACK = write("give-back");
  private static final Step RESOLVE_DEAD = write("resolve-dead");

  /** One delivery of an event, as {@code claim.lua} gives it. */
  record Attempt(String member, int number, boolean suspect) {}

  final Key stream;
  final String name;
  final Key dead;
  private final Key due;
  private final List<Key> keys;

  GroupSteps(Key stream, String name) {
    this.stream = stream;
    this.name = name;
    Key group = stream.child(name);
    due = group.child("due");
    dead = group.child("dead");
    keys = List.of(stream, due, dead, group.child("copies"), group.child("notes"));
  }

  private static Step write(String script) {
    return Step.writeScript(GroupSteps.class, "log/" + script + ".lua");
  }

  /** The unread are counted before the pending, so an event that moves meanwhile is not missed. */
  static List<GroupStatus> statuses(Kit kit, Key stream, Predicate<String> wanted) {
    Map<String, Reply> unread = kit.run(UNREAD.on(stream)).asMap();
    List<GroupSteps> groups =
        unread.keySet().stream()
            .map(Escapes::unescape)
            .filter(wanted)
            .sorted()
            .map(name -> new GroupSteps(stream, name))
            .toList();
    Iterator<Reply> counts =
        kit.runAll(
                groups.stream().flatMap(it -> Stream.of(it.due, it.dead)).map(ZCARD::on).toList())
            .iterator();
    List<GroupStatus> statuses = new ArrayList<>();
    for (GroupSteps group : groups) {
      long notRead = requireNonNull(unread.get(Escapes.escape(group.name))).asLong();
      statuses.add(
          new GroupStatus(group.name, notRead, counts.next().asLong(), counts.next().asLong()));
    }
    return List.copyOf(statuses);
  }

  Call create(String start) {
    return call(CREATE, start);
  }

  Call remove() {
    return call(REMOVE);
  }

  Call claim(String start, int most, Duration lease, int maxAttempts, boolean takesSuspect) {
    return call(CLAIM, start, most, lease.toMillis(), maxAttempts, takesSuspect ? 1 : 0);
  }

  Call renew(Duration lease, Collection<Attempt> attempts) {
    Stream<Object> pairs = attempts.stream().flatMap(it -> Stream.of(it.member, it.number));
    return call(RENEW, Stream.concat(Stream.of(lease.toMillis()), pairs).toArray());
  }

  Call acknowledge(Collection<Attempt> attempts) {
    return call(ACKNOWLEDGE, attempts.stream().map(Attempt::member).toArray());
  }

  Call retry(Attempt attempt, Duration delay) {
    return call(GIVE_BACK, attempt.member, attempt.number, "retry", delay.toMillis());
  }

  Call bury(Attempt attempt, String cause) {
    return call(GIVE_BACK, attempt.member, attempt.number, "dead", cause);
  }

  Call release(Attempt attempt) {
    return call(GIVE_BACK, attempt.member, attempt.number, "release");
  }

  Call readDead(String member) {
    return call(READ_DEAD, member);
  }

  Call retryDead(long version) {
    return call(RESOLVE_DEAD, version, "retry");
  }

  Call removeDead(long version) {
    return call(RESOLVE_DEAD, version, "remove");
  }

  private Call call(Step step, Object... further) {
    List<Object> args = new ArrayList<>(further.length + 1);
    args.add(Escapes.escape(name));
    Collections.addAll(args, further);
    return step.on(keys).withAll(args);
  }
}
