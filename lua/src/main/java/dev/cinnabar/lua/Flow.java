package dev.cinnabar.lua;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sequences, branches, and the statements that leave them. */
final class Flow {
  static final Step NOTHING = new Outcome(null);
  static final Step BREAK = new Outcome(Step.BREAK);

  /**
   * The outcome of a branch that was taken and ran to its end, until its {@link Choice} sees it.
   */
  static final Object TAKEN = new Object();

  private static final Object[] LONE_NIL = {null};

  private Flow() {}

  /** Runs steps until one has an outcome. It is a balanced tree, so it does not nest deeply. */
  static Step sequence(List<Step> steps) {
    int size = steps.size();
    if (size <= 1) {
      return size == 0 ? NOTHING : steps.get(0);
    }
    int third = (size + 2) / 3;
    return new Sequence(
        sequence(steps.subList(0, third)),
        sequence(steps.subList(third, 2 * third)),
        size == 2 * third ? null : sequence(steps.subList(2 * third, size)));
  }

  /** An expression that first runs some steps, which have no outcome. */
  static Node after(List<Step> steps, Node node) {
    return steps.isEmpty() ? node : new After(sequence(steps), node);
  }

  static Object returned(@Nullable Object results) {
    return results == null ? LONE_NIL : results;
  }

  private static final class Outcome extends Step {
    private final @Nullable Object outcome;

    Outcome(@Nullable Object outcome) {
      this.outcome = outcome;
    }

    @Override
    @Nullable Object run(Frame frame) {
      return outcome;
    }
  }

  static final class Sequence extends Step {
    private final Step first;
    private final Step second;
    private final @Nullable Step third;

    Sequence(Step first, Step second, @Nullable Step third) {
      this.first = first;
      this.second = second;
      this.third = third;
    }

    @Override
    @Nullable Object[] parts() {
      return new Object[] {first, second, third};
    }

    @Override
    @Nullable Object run(Frame frame) {
      Object outcome = first.run(frame);
      if (outcome == null) {
        outcome = second.run(frame);
      }
      return outcome != null || third == null ? outcome : third.run(frame);
    }
  }

  static final class After extends Node {
    private final Step first;
    private final Node node;

    After(Step first, Node node) {
      this.first = first;
      this.node = node;
    }

    @Override
    Object[] parts() {
      return new Object[] {first, node};
    }

    @Override
    @Nullable Object value(Frame frame) {
      first.run(frame);
      return node.value(frame);
    }
  }

  static final class If extends Step {
    private final Node condition;
    private final Step body;
    private final @Nullable Step otherwise;

    If(Node condition, Step body, @Nullable Step otherwise) {
      this.condition = condition;
      this.body = body;
      this.otherwise = otherwise;
    }

    @Override
    @Nullable Object[] parts() {
      return new Object[] {condition, body, otherwise};
    }

    @Override
    @Nullable Object run(Frame frame) {
      if (condition.isTrue(frame)) {
        return body.run(frame);
      }
      return otherwise == null ? null : otherwise.run(frame);
    }
  }

  /** An {@code if} with {@code elseif}: a sequence of branches, and then what {@code else} has. */
  static final class Choice extends Step {
    private final Step branches;

    Choice(Step branches) {
      this.branches = branches;
    }

    @Override
    Object[] parts() {
      return new Object[] {branches};
    }

    @Override
    @Nullable Object run(Frame frame) {
      Object outcome = branches.run(frame);
      return outcome == TAKEN ? null : outcome;
    }
  }

  static final class Branch extends Step {
    private final Node condition;
    private final Step body;

    Branch(Node condition, Step body) {
      this.condition = condition;
      this.body = body;
    }

    @Override
    Object[] parts() {
      return new Object[] {condition, body};
    }

    @Override
    @Nullable Object run(Frame frame) {
      if (!condition.isTrue(frame)) {
        return null;
      }
      Object outcome = body.run(frame);
      return outcome == null ? TAKEN : outcome;
    }
  }

  /** Computes a value and drops it. */
  static final class Discard extends Step {
    private final Node source;

    Discard(Node source) {
      this.source = source;
    }

    @Override
    Object[] parts() {
      return new Object[] {source};
    }

    @Override
    @Nullable Object run(Frame frame) {
      source.results(frame);
      return null;
    }
  }

  /** Returns all that a node gives. A call is left for the frame to make, as a tail call. */
  static final class Return extends Step {
    private final Node source;

    Return(Node source) {
      this.source = source;
    }

    @Override
    Object[] parts() {
      return new Object[] {source};
    }

    @Override
    Object run(Frame frame) {
      return returned(source.start(frame));
    }
  }
}
