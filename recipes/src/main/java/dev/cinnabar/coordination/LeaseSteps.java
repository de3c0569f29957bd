package dev.cinnabar.coordination;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Step;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The calls that one client makes to the store for its claims. */
final class LeaseSteps {
  private static final Step ACQUIRE = Step.writeScript(LeaseSteps.class, "lease/acquire.lua");
  private static final Step RELEASE = Step.writeScript(LeaseSteps.class, "lease/release.lua");
  private static final Step RENEW = Step.writeScript(LeaseSteps.class, "lease/renew.lua");
  private static final Step COUNT = Step.readScript(LeaseSteps.class, "lease/count.lua");
  private static final long WILL_NOT_WAIT = -1;

  private final Kit kit;
  private final String client = Long.toUnsignedString(new SecureRandom().nextLong(), 36);
  private final String channels;
  private final AtomicLong claims = new AtomicLong();

  LeaseSteps(Kit kit) {
    this.kit = kit;
    channels = kit.channel("");
  }

  /** Where this client hears the holder's name of each claim whose turn has come. */
  String channel() {
    return channels + client;
  }

  Claim newClaim(String id, LeaseTerms terms) {
    return new Claim(id, client + "-" + claims.incrementAndGet(), terms, kit.keys().subject(id));
  }

  /** Its reply is the first token if it is positive, and otherwise the claim's ticket, negated. */
  Call acquire(Claim claim, int tokens, boolean willWait) {
    Key lastToken = kit.keys().shardOf(claim.id).common("token");
    long ticket = willWait || claim.ticket > 0 ? claim.ticket : WILL_NOT_WAIT;
    return ACQUIRE
        .on(claim.holders, claim.line, lastToken)
        .with(claim.holder, claim.terms.leaseMillis(), claim.terms.permits(), tokens, ticket)
        .awaitingReplica();
  }

  /** Its reply is whether the claim had a permit. It is harmless to repeat. */
  Call release(Claim claim) {
    return RELEASE
        .on(claim.holders, claim.line)
        .with(claim.holder, claim.terms.permits(), claim.ticket, channels);
  }

  /** For claims of one shard. Its reply is a list of whether each was renewed. */
  Call renew(List<Claim> due) {
    List<Key> keys = new ArrayList<>();
    List<Object> args = new ArrayList<>();
    for (Claim claim : due) {
      keys.add(claim.holders);
      args.add(claim.holder);
      args.add(claim.terms.leaseMillis());
    }
    return RENEW.on(keys).withAll(args).awaitingReplica();
  }

  Call countHolders(String id) {
    return COUNT.on(kit.keys().subject(id));
  }
}
