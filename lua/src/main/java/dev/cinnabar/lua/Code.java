package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/**
 * A piece of a compiled function. The {@link Specializer} may rebuild it as an instance of a copy
 * of its class. So a class with parts has one constructor, calls its parts from its own methods
 * rather than from shared ones, has no lambda, and is not named as a type by other code that runs.
 */
abstract class Code {
  /**
   * The arguments that it was constructed with, or none if a copy of its class would gain nothing.
   */
  @Nullable Object[] parts() {
    return Lua.NOTHING;
  }

  /** Tells apart uses of one class that take different paths, and so deserve different copies. */
  int variety() {
    return 0;
  }
}
