package dev.cinnabar.commerce;

import java.util.Optional;

/**
 * The answer to {@link Stock#reserve}.
 *
 * @param product one that was sold out or over the cap, if that is the outcome
 */
public record Reservation(Outcome outcome, Optional<String> product) {
  /** Whether the units were reserved, or why not. */
  public enum Outcome {
    /** By this call, or by an equal one whose reservation is open or confirmed. */
    RESERVED,
    /** Fewer units are available than were wanted. */
    SOLD_OUT,
    /** The buyer would have more of a product than the cap allows. */
    OVER_CAP,
    /** The id belongs to a reservation that was released, timed out, or is for something else. */
    ID_USED
  }

  /** A reservation starts open, and ends once. */
  public enum State {
    OPEN,
    CONFIRMED,
    RELEASED,
    TIMED_OUT,
    /** It was never made, or its retention has passed. */
    UNKNOWN
  }

  public boolean reserved() {
    return outcome == Outcome.RESERVED;
  }
}
