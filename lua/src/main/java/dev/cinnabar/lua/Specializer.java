package dev.cinnabar.lua;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a hot tree of {@link Code} so that the JIT can compile it as one piece.
 *
 * <p>The JIT inlines a call only if that place in the bytecode has met one or two classes, and the
 * place where an addition calls its operand meets dozens. So each shape, which is a class together
 * with the classes of its parts, gets its own copy of the class: the same bytes, defined again as a
 * hidden class. In a copy every call has one target, and paths that the shape never takes are left
 * out. No bytecode is generated: a script decides only which classes are copied.
 *
 * <p>Copies hold no data, and serve every script in the JVM that has the shape. Each takes some
 * kilobytes outside the heap for good, so their number is bounded; code that finds none stays as it
 * is. An attempt defines only a few, so that it causes no long pause, and the next one goes on.
 */
final class Specializer {
  static final Specializer SHARED = new Specializer(10_000, 8, 4096);

  private static final int MAX_PIECES = 1000;
  private static final int MAX_DEPTH = 48;

  private record Shape(Class<?> original, int variety, List<Class<?>> parts) {}

  /** How often code runs before the first attempt. */
  final int patience;

  private final int copiesPerAttempt;
  private final int maxCopies;
  private final ClassFiles files = ClassFiles.ofRuntime();
  private final Map<Shape, Constructor<?>> copies = new ConcurrentHashMap<>();

  Specializer(int patience, int copiesPerAttempt, int maxCopies) {
    this.patience = patience;
    this.copiesPerAttempt = copiesPerAttempt;
    this.maxCopies = maxCopies;
  }

  /** Code that does the same, or null if that is not to be had now. No script fails for this. */
  @Nullable Step attempt(Step step) {
    try {
      JavaStack.requireRoom();
      return (Step) new Attempt().rebuild(step, 0);
    } catch (IOException
        | ReflectiveOperationException
        | LinkageError
        | VirtualMachineError unavailable) {
      return null;
    }
  }

  int copies() {
    return copies.size();
  }

  private Constructor<?> copyOf(Class<?> original) throws IOException, IllegalAccessException {
    return MethodHandles.lookup()
        .defineHiddenClass(files.read(original), true)
        .lookupClass()
        .getDeclaredConstructors()[0];
  }

  private final class Attempt {
    private int piecesLeft = MAX_PIECES;
    private int copiesLeft = Math.min(copiesPerAttempt, maxCopies - copies.size());

    @Nullable Code rebuild(Code code, int depth) throws IOException, ReflectiveOperationException {
      if (--piecesLeft < 0 || depth > MAX_DEPTH) {
        return null;
      } else if (code instanceof Body body) {
        return rebuild(body.code(), depth);
      }
      @Nullable Object[] parts = code.parts();
      if (parts.length == 0 || code.getClass().isHidden()) {
        return code;
      }
      List<Class<?>> classes = new ArrayList<>();
      for (int i = 0; i < parts.length; i++) {
        if (parts[i] instanceof Code part) {
          Code rebuilt = rebuild(part, depth + 1);
          if (rebuilt == null) {
            return null;
          }
          parts[i] = rebuilt;
        }
        classes.add(parts[i] instanceof Code part ? part.getClass() : Void.class);
      }
      Shape shape = new Shape(code.getClass(), code.variety(), classes);
      Constructor<?> copy = copies.get(shape);
      if (copy == null && copiesLeft-- > 0) {
        copy = copyOf(shape.original());
        copies.putIfAbsent(shape, copy);
      }
      return copy == null ? null : (Code) copy.newInstance(parts);
    }
  }
}
