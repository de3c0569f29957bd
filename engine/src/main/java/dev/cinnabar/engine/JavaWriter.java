package dev.cinnabar.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.reply.TreeWriter;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Doubles;
import org.jspecify.annotations.Nullable;

/** Writes replies as the Java values that a {@link Result} holds. */
final class JavaWriter extends TreeWriter {
  /** A message that answers no command. */
  record Pushed(@Nullable Object[] elements) {}

  JavaWriter(HeapBudget budget) {
    super(budget);
  }

  @Override
  public void status(String text) {
    add(Bytes.of(text));
  }

  @Override
  public void error(String text) {
    add(new CommandException(new String(Bytes.of(text), UTF_8)));
  }

  @Override
  public void integer(long value) {
    add(value);
  }

  @Override
  public void nil() {
    add(null);
  }

  @Override
  protected Object string(byte[] bytes) {
    return bytes;
  }

  @Override
  protected Object real3(double value) {
    return Doubles.format(value);
  }

  @Override
  protected Object bool3(boolean value) {
    return value ? 1L : 0L;
  }

  @Override
  protected Object bigNumber3(byte[] digits) {
    return digits;
  }

  @Override
  protected Object verbatim3(String format, byte[] text) {
    return text;
  }

  @Override
  protected Object aggregate(Shape shape, @Nullable Object[] elements) {
    return shape == Shape.PUSH && isOutermost() ? new Pushed(elements) : elements;
  }
}
