package dev.cinnabar.lua;

import dev.cinnabar.lua.syntax.Expression;
import dev.cinnabar.lua.syntax.Variable;
import java.util.ArrayList;
import java.util.List;

/** Decides where a function's variables and temporary values live, and makes their accessors. */
final class FrameLayout {
  private int slots;
  private int numbers;

  /** The first slot that neither a local nor a temporary value has. Lowering it frees slots. */
  int top;

  FrameLayout(int locals) {
    slots = locals;
    top = locals;
  }

  int slots() {
    return slots;
  }

  int numbers() {
    return numbers;
  }

  /** Makes sure that frames have this slot. */
  int use(int slot) {
    slots = Math.max(slots, slot + 1);
    return slot;
  }

  int useNumber(int slot) {
    numbers = Math.max(numbers, slot + 1);
    return slot;
  }

  Variable temporary() {
    return new Variable("(temporary)", use(top++));
  }

  Node read(Variable variable) {
    if (variable.isShared()) {
      return new Variables.Shared(true, variable.slot());
    }
    return variable.isNumeric()
        ? new Variables.NumberSlot(useNumber(variable.slot()))
        : new Variables.Slot(variable.slot());
  }

  /** What a closure keeps of a variable: the cell of a shared one, and otherwise its value. */
  Node capture(Expression.Reference source) {
    if (source instanceof Expression.Upvalue upvalue) {
      return new Variables.Upvalue(upvalue.index());
    }
    Variable variable = source.variable();
    return variable.isShared() ? new Variables.Slot(variable.slot()) : read(variable);
  }

  /** Where a loop puts one of its variables: see {@link Loop.Iterate}. */
  int homeOf(Variable variable) {
    if (!variable.isUsed()) {
      return Loop.NOWHERE;
    }
    return variable.isNumeric() ? ~useNumber(variable.slot()) : variable.slot();
  }

  Step declare(Variable variable, Node value) {
    return variable.isShared()
        ? new Variables.NewCell(variable.slot(), value)
        : assign(variable, value);
  }

  Step assign(Variable variable, Node value) {
    if (variable.isShared()) {
      return new Variables.SetShared(new Variables.Shared(true, variable.slot()), value);
    }
    return variable.isNumeric()
        ? new Variables.SetNumberSlot(useNumber(variable.slot()), value)
        : new Variables.SetSlot(variable.slot(), value);
  }

  /** The steps that move variables whose values arrived in plain slots to where they belong. */
  List<Step> adopt(List<Variable> variables) {
    List<Step> steps = new ArrayList<>();
    for (Variable variable : variables) {
      if (variable.isShared() || variable.isNumeric()) {
        steps.add(declare(variable, new Variables.Slot(variable.slot())));
      }
    }
    return steps;
  }
}
