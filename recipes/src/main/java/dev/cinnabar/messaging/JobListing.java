package dev.cinnabar.messaging;

import dev.cinnabar.check.Require;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a queue's jobs, and writes nothing. */
final class JobListing {
  private static final Step COUNT = Step.readScript(JobListing.class, "jobs/count.lua");
  private static final Step FIND = Step.readScript(JobListing.class, "jobs/find.lua");
  private static final Step PAGE = Step.readScript(JobListing.class, "jobs/page.lua");

  /** Some of one set's scores: {@code ALL}, those that are {@code DUE}, or those {@code LATER}. */
  private record Part(Key set, String scores) {}

  /** A part's number, and the score and place of the last job seen in it, if any. */
  private record Position(int part, List<Object> after) {}

  private final Kit kit;
  private final JobKeys keys;

  JobListing(Kit kit, JobKeys keys) {
    this.kit = kit;
    this.keys = keys;
  }

  JobCounts counts() {
    Reply counts = kit.run(COUNT.on(keys.ready(), keys.delayed(), keys.running(), keys.dead()));
    return new JobCounts(
        counts.get(0).asLong(),
        counts.get(1).asLong(),
        counts.get(2).asLong(),
        counts.get(3).asLong());
  }

  Optional<JobInfo> find(String id) {
    Call find = FIND.on(keys.jobs(), keys.ready(), keys.delayed(), keys.running(), keys.dead());
    return kit.run(find.with(JobKeys.field(id)))
        .optional()
        .map(found -> info(JobState.values()[(int) found.get(0).asLong()], found.get(1)));
  }

  Page<JobInfo> page(JobState state, Cursor cursor) {
    List<Part> parts = partsOf(state);
    String listing = keys.of(state).name();
    Position start =
        cursor
            .position(listing, fields -> position(fields, parts.size()))
            .orElse(new Position(0, List.of()));
    List<JobInfo> items = new ArrayList<>();
    for (int part = start.part(); part < parts.size(); part++) {
      List<Object> after = part == start.part() ? start.after() : List.of();
      Reply reply = read(parts.get(part), cursor.size() - items.size(), after);
      reply.asList().stream().skip(1).forEach(job -> items.add(info(state, job)));
      if (reply.get(0).asBoolean()) {
        Reply last = reply.get(reply.size() - 1);
        Cursor next =
            last.isList()
                ? cursor.at(listing, part, last.get(1).asDouble(), last.get(0).asString())
                : cursor.at(listing, part);
        return new Page<>(items, Optional.of(next));
      }
    }
    return Page.last(items);
  }

  /** A job that is due stays in the delayed set until a worker moves it. */
  private List<Part> partsOf(JobState state) {
    return switch (state) {
      case READY -> List.of(new Part(keys.ready(), "ALL"), new Part(keys.delayed(), "DUE"));
      case DELAYED -> List.of(new Part(keys.delayed(), "LATER"));
      case RUNNING, DEAD -> List.of(new Part(keys.of(state), "ALL"));
    };
  }

  private static Position position(List<String> fields, int parts) {
    int part = Require.between("part", Integer.parseInt(fields.get(0)), 0, parts - 1);
    return new Position(
        part,
        fields.size() == 1
            ? List.of()
            : List.of(Require.finite("score", Double.parseDouble(fields.get(1))), fields.get(2)));
  }

  private Reply read(Part part, int most, List<Object> after) {
    List<Object> args = new ArrayList<>(List.of(part.scores(), most));
    args.addAll(after);
    return kit.run(PAGE.on(keys.jobs(), part.set()).withAll(args));
  }

  private static JobInfo info(JobState state, Reply description) {
    JobPlace place = JobPlace.parse(description.get(0).asString());
    long time = Math.floorMod((long) description.get(1).asDouble(), JobPlace.PRIORITY_STEP);
    return new JobInfo(
        Escapes.unescape(place.field()),
        state,
        place.priority(),
        place.attempts(),
        time == 0 ? Optional.empty() : Optional.of(Instant.ofEpochMilli(time)),
        description.get(2).asString(),
        description.get(3).optional().map(Reply::asString));
  }
}
