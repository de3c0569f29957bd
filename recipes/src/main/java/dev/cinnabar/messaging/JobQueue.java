package dev.cinnabar.messaging;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Plain, delayed, priority and cron jobs, each run at least once.
 *
 * <pre>{@code
 * var mails = JobQueue.of(cinnabar, "mails", Mail.class);
 * mails.add(mail);
 * Worker worker = mails.work(8, job -> send(job.payload()));
 * }</pre>
 *
 * <p>A job stays in the store until a handler has returned from it. A worker holds it under a lease
 * that it renews, and if that lapses another gets it. A job whose handler throws waits in the store
 * for its next attempt, and after the last is kept as a dead letter.
 */
public final class JobQueue<T> extends JobAdmin {
  /** A larger one would hold a server for too long as it is claimed. */
  public static final int MAX_PAYLOAD_BYTES = 512 * 1024;

  private static final Step ADD = Step.writeScript(JobQueue.class, "jobs/add.lua");
  private static final Step HGET = Step.readCommand("HGET");

  private record Addition(String id, Call call) {}

  private final Cinnabar cinnabar;
  private final Parcels<T> parcels;
  private final WorkTerms terms;
  private final EvictionCheck eviction;
  private final Counter added;

  private JobQueue(Builder<T> builder) {
    super(builder.cinnabar, builder.name);
    cinnabar = builder.cinnabar;
    parcels = new Parcels<>(kit.format(builder.type), MAX_PAYLOAD_BYTES);
    terms = builder.terms;
    eviction = EvictionCheck.ofLastingKeys(kit, builder.allowEviction);
    added = kit.meters().counter("added");
  }

  public static <T> JobQueue<T> of(Cinnabar cinnabar, String name, Class<T> type) {
    return builder(cinnabar, name, type).build();
  }

  public static <T> JobQueue<T> of(Cinnabar cinnabar, String name, TypeOf<T> type) {
    return builder(cinnabar, name, type).build();
  }

  public static <T> Builder<T> builder(Cinnabar cinnabar, String name, Class<T> type) {
    return builder(cinnabar, name, TypeOf.of(type));
  }

  public static <T> Builder<T> builder(Cinnabar cinnabar, String name, TypeOf<T> type) {
    return new Builder<>(cinnabar, name, type);
  }

  /** Adds a job that is due now, and returns its new id. */
  public String add(T payload) {
    return submit(NewJob.of(payload)).orElseThrow();
  }

  /** Adds a job that is due after a delay, and returns its new id. */
  public String add(T payload, Duration delay) {
    return submit(NewJob.of(payload).delay(delay)).orElseThrow();
  }

  /** Adds jobs in their order, as {@link #submitAll} does, and returns their new ids. */
  public List<String> addAll(List<? extends T> payloads) {
    List<NewJob<T>> jobs = payloads.stream().map(NewJob::<T>of).toList();
    return submitAll(jobs).stream().map(Optional::orElseThrow).toList();
  }

  /** Adds a job with options. Returns its id, or empty if a job with that id is there already. */
  public Optional<String> submit(NewJob<? extends T> job) {
    return submitAll(List.of(job)).get(0);
  }

  /**
   * Submits jobs in their order. If one is invalid, none is added. If the store fails, some may
   * have been: give them ids, and the call is safe to repeat.
   */
  public List<Optional<String>> submitAll(List<? extends NewJob<? extends T>> jobs) {
    List<Addition> additions = jobs.stream().map(this::addition).toList();
    eviction.require();
    List<Reply> replies = runAll(additions.stream().map(Addition::call).toList());
    List<Optional<String>> ids = new ArrayList<>(jobs.size());
    for (int i = 0; i < jobs.size(); i++) {
      boolean isNew = replies.get(i).asBoolean();
      ids.add(isNew ? Optional.of(additions.get(i).id()) : Optional.empty());
      if (isNew) {
        added.increment();
        expect(jobs.get(i).due);
      }
    }
    return ids;
  }

  private Addition addition(NewJob<? extends T> job) {
    byte[] payload = parcels.encode(job.payload);
    String ticket = JobPlace.newTicket();
    boolean ready = job.due.equals(DueTime.NOW);
    Call add = ADD.on(keys.jobs(), ready ? keys.ready() : keys.delayed());
    boolean plain = job.id == null && job.priority == 0;
    if (plain && ready) {
      return new Addition(ticket, add.with(ticket, payload));
    }
    String id = job.id == null ? ticket : job.id;
    String field = JobKeys.field(id);
    String place = plain ? ticket : JobPlace.firstMember(ticket, field, job.priority);
    long score = ready ? -job.priority * JobPlace.PRIORITY_STEP : job.due.millis();
    return new Addition(id, add.with(field, payload, place, score, job.due.kind()));
  }

  /**
   * Adds a job with this payload at each time that a cron expression matches, once among all
   * workers. Its id is {@code ID@TIME}. Firings that pass while no worker runs become one.
   *
   * <p>It replaces a schedule of the same id. Every process may call it at each start.
   *
   * @param cron five fields as in Unix, or six that start with the second as in Spring
   */
  public void schedule(String id, String cron, ZoneId zone, T payload) {
    byte[] bytes = parcels.encode(payload);
    eviction.require();
    expect(DueTime.at(timetable.put(id, cron, zone, bytes)));
  }

  /** The payload of a job that is not done, such as a dead letter. */
  public Optional<T> payload(String id) {
    Reply stored = kit.run(HGET.on(keys.jobs()).with(JobKeys.field(id)));
    return stored.optional().map(parcels::decode);
  }

  /** Starts to run jobs on so many threads, from 1 to 1,000. The store need not be up yet. */
  public Worker work(int threads, JobHandler<T> handler) {
    requireNonNull(handler, "handler");
    Shift shift = new Shift(cinnabar, kit, threads);
    JobAttempts<T> attempts = new JobAttempts<>(kit, parcels.format(), terms, handler, shift);
    return shift.start(keys.channel(), new JobRounds(this, terms, shift, threads, attempts::run));
  }

  /** The choices for a queue. They belong to its workers, so a new deployment may change them. */
  public static final class Builder<T> {

    private final Cinnabar cinnabar;
    private final String name;
    private final TypeOf<T> type;
    private WorkTerms terms = WorkTerms.DEFAULT;
    private boolean allowEviction;

    private Builder(Cinnabar cinnabar, String name, TypeOf<T> type) {
      this.cinnabar = cinnabar;
      this.name = name;
      this.type = type;
    }

    /**
     * How long a dead worker's jobs wait for another: 30 seconds by default. A live worker renews
     * it, so it does not limit a handler.
     */
    public Builder<T> lease(Duration lease) {
      terms = terms.withLease(lease);
      return this;
    }

    /** How often a handler may throw before its job is a dead letter: 10 by default. */
    public Builder<T> attempts(int attempts) {
      terms = terms.withAttempts(attempts);
      return this;
    }

    /** The waits between attempts. By default they double from a second up to an hour. */
    public Builder<T> backoff(Backoff backoff) {
      terms = terms.withBackoff(backoff);
      return this;
    }

    /** Accepts a store whose {@code maxmemory-policy} may evict jobs. */
    public Builder<T> allowEviction() {
      allowEviction = true;
      return this;
    }

    public JobQueue<T> build() {
      return new JobQueue<>(this);
    }
  }
}
