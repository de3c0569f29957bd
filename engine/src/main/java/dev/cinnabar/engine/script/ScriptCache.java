package dev.cinnabar.engine.script;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.text.ByteString;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.lua.LuaError;
import dev.cinnabar.lua.LuaFunction;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Compiled scripts by their SHA-1. Those of {@code SCRIPT LOAD} stay until a flush. Of those that
 * came with {@code EVAL}, the least recently used make way. All count against the heap's budget.
 */
final class ScriptCache {
  private record Entry(Script script, long bytes) {}

  private static final class Hashed {
    final byte[] source;
    final byte[] sha;

    Hashed(byte[] source, byte[] sha) {
      this.source = source;
      this.sha = sha;
    }
  }

  private static final int MAX_EVICTABLE = 500;
  private static final int MAX_REMEMBERED_BYTES = 32 * 1024;

  /** Evictable scripts get this fraction of the budget, so that they never crowd out data. */
  private static final int EVICTABLE_SHARE = 16;

  private final HeapBudget budget;
  private final Supplier<Sandbox> newSandbox;
  private final Map<ByteString, Entry> loaded = new HashMap<>();
  private final Map<ByteString, Entry> evictable = new LinkedHashMap<>(16, 0.75f, true);
  private @Nullable Sandbox sandbox;
  private @Nullable Hashed latest;
  private long codeBytes;
  private long evictableBytes;
  private long evicted;

  ScriptCache(Core core, Supplier<Sandbox> newSandbox) {
    budget = core.budget();
    this.newSandbox = newSandbox;
  }

  /** Finds a script, which counts as using it. */
  @Nullable Script find(byte[] sha) {
    // Clients send the lower case that they were given.
    Script script = find(new ByteString(sha));
    return script == null ? find(Script.keyOf(sha)) : script;
  }

  private @Nullable Script find(ByteString key) {
    Entry entry = loaded.get(key);
    if (entry == null) {
      entry = evictable.get(key);
    }
    return entry == null ? null : entry.script();
  }

  boolean contains(byte[] sha) {
    ByteString key = Script.keyOf(sha);
    return loaded.containsKey(key) || evictable.containsKey(key);
  }

  /** The script for {@code EVAL}. */
  Script compileIfAbsent(Call call, byte[] source) {
    byte[] sha = digestOf(source);
    Script known = find(sha);
    if (known != null) {
      return known;
    }
    call.reserve(Sandbox.bytesToKeep(source));
    Entry entry = compile(sha, source);
    evictFor(entry);
    evictable.put(new ByteString(sha), entry);
    evictableBytes += entry.bytes();
    return entry.script();
  }

  /** A batch sends one source many times over, and to compare it is far cheaper than to hash it. */
  private byte[] digestOf(byte[] source) {
    if (latest != null && Arrays.equals(source, latest.source)) {
      return latest.sha;
    }
    byte[] sha = sandbox().sha1().of(source);
    latest = source.length <= MAX_REMEMBERED_BYTES ? new Hashed(source, sha) : null;
    return sha;
  }

  /** The script for {@code SCRIPT LOAD}. */
  Script load(byte[] source) {
    ByteString key = new ByteString(sandbox().sha1().of(source));
    Entry entry = loaded.get(key);
    if (entry == null) {
      budget.require(Sandbox.bytesToKeep(source));
      entry = evictable.remove(key);
      if (entry == null) {
        entry = compile(key.bytes(), source);
      } else {
        evictableBytes -= entry.bytes();
      }
      loaded.put(key, entry);
    }
    return entry.script();
  }

  private Entry compile(byte[] sha, byte[] source) {
    boolean declaresFlags = Shebang.isIn(source);
    Set<ScriptFlag> flags =
        declaresFlags ? Shebang.flagsOfScript(source) : EnumSet.noneOf(ScriptFlag.class);
    LuaFunction body;
    try {
      body = sandbox().compile(source);
    } catch (LuaError error) {
      throw Errors.error("Error compiling script (new function): " + error.getMessage());
    }
    long bytes = Sandbox.bytesToKeep(source);
    charge(bytes);
    return new Entry(new Script(Bytes.text(sha), sandbox(), body, flags, declaresFlags), bytes);
  }

  private void evictFor(Entry newcomer) {
    long room = budget.ceiling() / EVICTABLE_SHARE - newcomer.bytes();
    Iterator<Entry> oldestFirst = evictable.values().iterator();
    while (oldestFirst.hasNext() && (evictable.size() >= MAX_EVICTABLE || evictableBytes > room)) {
      long bytes = oldestFirst.next().bytes();
      oldestFirst.remove();
      evictableBytes -= bytes;
      charge(-bytes);
      evicted++;
    }
  }

  /** Forgets every script, and with them what they set in {@code cjson} and {@code math}. */
  void flush() {
    loaded.clear();
    evictable.clear();
    evictableBytes = 0;
    charge(-codeBytes);
    sandbox = null;
  }

  private void charge(long bytes) {
    codeBytes += bytes;
    budget.charge(bytes);
  }

  private Sandbox sandbox() {
    if (sandbox == null) {
      sandbox = newSandbox.get();
    }
    return sandbox;
  }

  int size() {
    return loaded.size() + evictable.size();
  }

  long codeBytes() {
    return codeBytes;
  }

  long stateBytes() {
    return sandbox == null ? 0 : sandbox.emptyBytes();
  }

  long evicted() {
    return evicted;
  }

  void resetStatistics() {
    evicted = 0;
  }
}
