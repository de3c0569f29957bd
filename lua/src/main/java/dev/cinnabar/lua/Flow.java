package dev.cinnabar.lua;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sequences, branches, and the statements that leave them. */
final class Flow {
  private static final Object[] LONE_NIL = {null};

  private Flow() {}

  static Step sequence(List<Step> steps) {
    return steps.size() == 1 ? steps.get(0) : new Sequence(steps.toArray(Step[]::new));
  }

  /** An expression that first runs some steps, which have no outcome. */
  static Node after(List<Step> steps, Node node) {
    if (steps.isEmpty()) {
      return node;
    }
    Step first = sequence(steps);
    return new Node() {
      @Override
      @Nullable Object value(Frame frame) {
        first.run(frame);
        return node.value(frame);
      }
    };
  }

  /** Runs steps until one has an outcome. */
  static @Nullable Object runAll(Step[] steps, Frame frame) {
    for (Step step : steps) {
      Object outcome;
      // The tests let the JIT inline the commonest steps.
      if (step instanceof Variables.SetNumberSlot assignment) {
        outcome = assignment.run(frame);
      } else if (step instanceof If conditional) {
        outcome = conditional.run(frame);
      } else {
        outcome = step.run(frame);
      }
      if (outcome != null) {
        return outcome;
      }
    }
    return null;
  }

  private static final class Sequence extends Step {
    private final Step[] steps;

    Sequence(Step[] steps) {
      this.steps = steps;
    }

    @Override
    @Nullable Object run(Frame frame) {
      return runAll(steps, frame);
    }
  }

  /** One branch of an {@code if}. An {@code elseif} is another of these, reached by a loop. */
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
    @Nullable Object run(Frame frame) {
      If branch = this;
      while (!Node.holds(branch.condition, frame)) {
        if (!(branch.otherwise instanceof If next)) {
          return branch.otherwise == null ? null : branch.otherwise.run(frame);
        }
        branch = next;
      }
      return branch.body.run(frame);
    }
  }

  /** Computes a value and drops it. */
  static final class Discard extends Step {
    private final Node source;

    Discard(Node source) {
      this.source = source;
    }

    @Override
    @Nullable Object run(Frame frame) {
      source.results(frame);
      return null;
    }
  }

  static final class Break extends Step {
    @Override
    Object run(Frame frame) {
      return BREAK;
    }
  }

  static final class ReturnOne extends Step {
    private final Node source;

    ReturnOne(Node source) {
      this.source = source;
    }

    @Override
    Object run(Frame frame) {
      return returned(Node.valueOf(source, frame));
    }
  }

  static final class ReturnList extends Step {
    private final NodeList sources;

    ReturnList(NodeList sources) {
      this.sources = sources;
    }

    @Override
    Object run(Frame frame) {
      return sources.values(frame, 0);
    }
  }

  static final class TailCall extends Step {
    private final Invocation call;

    TailCall(Invocation call) {
      this.call = call;
    }

    @Override
    Object run(Frame frame) {
      return returned(call.start(frame));
    }
  }

  private static Object returned(@Nullable Object results) {
    return results == null ? LONE_NIL : results;
  }
}
