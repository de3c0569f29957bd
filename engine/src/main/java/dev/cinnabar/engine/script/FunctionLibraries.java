package dev.cinnabar.engine.script;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.text.ByteString;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An engine's function libraries. Use it with the engine's lock held. A change that fails throws a
 * {@code CommandException} and changes nothing; none is journalled unless its caller sees to that.
 */
public final class FunctionLibraries {
  /** What {@link #restore} does with the libraries that are there. */
  public enum Policy {
    /** Keeps them, and fails if a name is taken. */
    APPEND,
    /** Replaces those of the same names. */
    REPLACE,
    /** Removes them all. */
    FLUSH
  }

  private final HeapBudget budget;
  private final Watchdog watchdog;
  private final CommandBridge bridge;
  private final LibraryMemory memory;
  private final Map<String, Library> libraries = new LinkedHashMap<>();
  private final Map<ByteString, Script> functions = new HashMap<>();
  private @Nullable Sandbox sandbox;

  FunctionLibraries(Core core, Watchdog watchdog, CommandBridge bridge) {
    this.watchdog = watchdog;
    this.bridge = bridge;
    budget = core.budget();
    memory = new LibraryMemory(budget, watchdog, this::measure);
  }

  /**
   * Every library's source, shebang included. The arrays never change; any thread may read them.
   */
  public List<byte[]> sources() {
    return libraries.values().stream().map(Library::source).toList();
  }

  /** Does what {@code FUNCTION LOAD} does, and gives the library's name. It keeps the array. */
  public String load(byte[] source, boolean replace) {
    String name = Shebang.nameOfLibrary(source);
    if (!replace && libraries.containsKey(name)) {
      throw Errors.error("Library '" + name + "' already exists");
    }
    restore(List.of(source), Policy.REPLACE);
    return name;
  }

  /** Loads all of these libraries, or none. It keeps the arrays. */
  public void restore(List<byte[]> sources, Policy policy) {
    Map<String, Library> incoming = new LinkedHashMap<>();
    long incomingBytes = 0;
    memory.beforeRun();
    for (byte[] source : sources) {
      String name = Shebang.nameOfLibrary(source);
      if (incoming.containsKey(name) || (policy == Policy.APPEND && libraries.containsKey(name))) {
        throw Errors.error("Library " + name + " already exists");
      }
      watchdog.beginLoad();
      budget.require(incomingBytes + Sandbox.bytesToKeep(source));
      Library library = new LibraryLoader(sandbox(), budget).load(name, source);
      incoming.put(name, library);
      incomingBytes += library.bytes();
    }
    List<Library> outgoing =
        policy == Policy.FLUSH
            ? List.copyOf(libraries.values())
            : incoming.keySet().stream()
                .filter(libraries::containsKey)
                .map(libraries::get)
                .toList();
    requireDistinctFunctions(incoming.values(), outgoing);
    remove(outgoing);
    incoming.values().forEach(this::add);
    memory.afterRuns(sources.size());
  }

  /** Removes every library. */
  public void flush() {
    remove(List.copyOf(libraries.values()));
    sandbox = null;
  }

  void delete(String name) {
    Library library = libraries.get(name);
    if (library == null) {
      throw Errors.error("Library not found");
    }
    remove(List.of(library));
  }

  private void requireDistinctFunctions(Collection<Library> incoming, List<Library> outgoing) {
    Set<ByteString> freed = new HashSet<>();
    outgoing.forEach(library -> library.exports().forEach(export -> freed.add(export.key())));
    Set<ByteString> claimed = new HashSet<>();
    for (Library library : incoming) {
      for (Library.Export export : library.exports()) {
        ByteString key = export.key();
        if (!claimed.add(key) || (functions.containsKey(key) && !freed.contains(key))) {
          throw Errors.error("Function " + export.function().name() + " already exists");
        }
      }
    }
  }

  private void add(Library library) {
    libraries.put(library.name(), library);
    library.exports().forEach(export -> functions.put(export.key(), export.function()));
    memory.added(library);
  }

  private void remove(List<Library> outgoing) {
    for (Library library : outgoing) {
      libraries.remove(library.name());
      library.exports().forEach(export -> functions.remove(export.key()));
      memory.removed(library);
    }
    if (!outgoing.isEmpty()) {
      memory.afterRemoval();
    }
  }

  private long measure() {
    return functions.isEmpty()
        ? 0
        : sandbox().measure(functions.values().stream().map(Script::body).toList());
  }

  private Sandbox sandbox() {
    if (sandbox == null) {
      sandbox = new Sandbox(Dialect.FUNCTION, watchdog, bridge);
    }
    return sandbox;
  }

  @Nullable Script find(byte[] functionName) {
    return functions.get(Script.keyOf(functionName));
  }

  Collection<Library> all() {
    return libraries.values();
  }

  int functionCount() {
    return functions.size();
  }

  LibraryMemory memory() {
    return memory;
  }

  long stateBytes() {
    return sandbox == null ? 0 : sandbox.emptyBytes() + memory.variableBytes();
  }
}
