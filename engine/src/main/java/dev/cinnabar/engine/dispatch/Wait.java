package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.time.EngineClock;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A blocked command, and what it waits for. */
final class Wait {
  final Call call;
  final List<byte[]> keys;
  final boolean endsWithKey;
  final Consumer<Reply> onTimeout;
  private final Kind kind;
  EngineClock.@Nullable Alarm alarm;

  Wait(Call call, List<byte[]> keys, Kind kind, boolean endsWithKey, Consumer<Reply> onTimeout) {
    this.call = call;
    this.keys = keys;
    this.kind = kind;
    this.endsWithKey = endsWithKey;
    this.onTimeout = onTimeout;
  }

  boolean isWokenBy(@Nullable Value value) {
    return endsWithKey || (value != null && value.kind() == kind);
  }
}
