package dev.cinnabar.backend.lettuce;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.error.RefusedException;
import dev.cinnabar.step.Reply;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.CommandOutput;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Builds a {@link Reply} from Lettuce's parser. An error is a value, at any depth. */
final class ReplyOutput extends CommandOutput<byte[], byte[], Reply> {
  private static final class OpenList {
    final Reply[] elements;
    final @Nullable OpenList parent;
    int filled;

    OpenList(int size, @Nullable OpenList parent) {
      elements = new Reply[size];
      this.parent = parent;
    }
  }

  private @Nullable OpenList open;

  ReplyOutput() {
    super(ByteArrayCodec.INSTANCE, Reply.NULL);
  }

  @Override
  public void set(@Nullable ByteBuffer text) {
    add(text == null ? Reply.NULL : Reply.of(codec.decodeValue(text)));
  }

  @Override
  public void set(long number) {
    add(Reply.of(number));
  }

  @Override
  public void setError(ByteBuffer text) {
    add(Reply.failed(new RefusedException(new String(codec.decodeValue(text), UTF_8))));
  }

  @Override
  public void multi(int size) {
    if (size > 0) {
      open = new OpenList(size, open);
    } else {
      add(size == 0 ? Reply.of(new Reply[0]) : Reply.NULL);
    }
  }

  private void add(Reply value) {
    OpenList list = open;
    if (list == null) {
      output = value;
      return;
    }
    list.elements[list.filled++] = value;
    if (list.filled == list.elements.length) {
      open = list.parent;
      add(Reply.of(list.elements));
    }
  }
}
