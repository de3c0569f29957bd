package dev.cinnabar.messaging;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.codec.CodecException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.page.Scored;
import dev.cinnabar.page.SortedPages;
import dev.cinnabar.step.Reply;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * One service's place in an {@link EventLog}. Its workers, in any number of processes, share the
 * events, and each event is handled at least once.
 *
 * <p>Events start in the order of their versions. One that fails waits for its retry while later
 * ones go on, and becomes a dead letter when its attempts are spent or it cannot be decoded.
 */
public final class ConsumerGroup<T> {
  private final LogSettings<T> settings;
  private final Kit kit;
  private final GroupSteps steps;
  private final String start;

  ConsumerGroup(LogSettings<T> settings, GroupSteps steps, String start) {
    this.settings = settings;
    this.steps = steps;
    this.start = start;
    kit = settings.kit();
    kit.run(steps.create(start));
  }

  /** Runs a handler on so many threads, until the worker is closed. */
  public Worker work(int threads, EventHandler<T> handler) {
    requireNonNull(handler, "handler");
    Shift shift = new Shift(settings.cinnabar(), kit, threads);
    var handling = new EventHandling<>(settings, steps, shift, handler);
    return shift.start(
        steps.stream.name(), new GroupRound(settings, steps, start, shift, threads, handling));
  }

  /** All its counts are 0 if the group has been removed. */
  public GroupStatus status() {
    return GroupSteps.statuses(kit, steps.stream, steps.name::equals).stream()
        .findFirst()
        .orElseGet(() -> new GroupStatus(steps.name, 0, 0, 0));
  }

  /** The dead letters, by version. They stay until they are retried or removed. */
  public Page<DeadEvent<T>> deadLetters(Cursor cursor) {
    Page<String> members = SortedPages.ASCENDING.read(kit, steps.dead, cursor).map(Scored::member);
    Iterator<Reply> details =
        kit.runAll(members.items().stream().map(steps::readDead).toList()).iterator();
    List<DeadEvent<T>> letters = new ArrayList<>();
    for (String member : members.items()) {
      details.next().optional().ifPresent(found -> letters.add(letterOf(member, found)));
    }
    return new Page<>(letters, members.next());
  }

  /** Gives a dead letter all its attempts again. False if there is none that has its payload. */
  public boolean retryDeadLetter(long version) {
    return kit.run(steps.retryDead(version)).asBoolean();
  }

  public boolean removeDeadLetter(long version) {
    return kit.run(steps.removeDead(version)).asBoolean();
  }

  private DeadEvent<T> letterOf(String member, Reply details) {
    EventId id = EventId.parse(member);
    String[] note = details.get(0).asString().split(" ", 3);
    Optional<T> payload = details.get(1).optional().flatMap(this::readable);
    return new DeadEvent<>(id.version(), id.time(), payload, Integer.parseInt(note[0]), note[2]);
  }

  private Optional<T> readable(Reply payload) {
    try {
      return Optional.of(settings.parcels().decode(payload));
    } catch (CodecException e) {
      return Optional.empty();
    }
  }
}
