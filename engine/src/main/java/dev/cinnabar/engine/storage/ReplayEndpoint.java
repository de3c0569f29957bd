package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.dispatch.Endpoint;
import dev.cinnabar.engine.reply.Reply;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The client that the log's commands run as. Of its replies it keeps only the last error. */
final class ReplayEndpoint extends Reply implements Endpoint {
  private @Nullable String error;

  @Nullable String lastError() {
    return error;
  }

  @Override
  public void error(String text) {
    error = text;
  }

  @Override
  public void status(String text) {}

  @Override
  public void integer(long value) {}

  @Override
  public void bulk(byte[] array, int offset, int length) {}

  @Override
  public void nil() {}

  @Override
  public void nilArray() {}

  @Override
  public void real(double value) {}

  @Override
  public void real(byte[] printed) {}

  @Override
  public void bool(boolean value) {}

  @Override
  public void bigNumber(byte[] digits) {}

  @Override
  public void verbatim(String format, byte[] text) {}

  @Override
  public void array(int count) {}

  @Override
  public void map(int pairs) {}

  @Override
  public void set(int count) {}

  @Override
  public void push(int count) {}

  @Override
  public boolean isLarge() {
    return false;
  }

  @Override
  public long mark() {
    return 0;
  }

  @Override
  public void rollBack(long mark) {}

  @Override
  public Reply reply() {
    return this;
  }

  @Override
  public void flush(@Nullable CompletableFuture<?> durable) {}

  @Override
  public void resume() {}

  @Override
  public void close(boolean politely) {}

  @Override
  public boolean isInProcess() {
    return true;
  }

  @Override
  public String remoteAddress() {
    return "log:0";
  }

  @Override
  public String localAddress() {
    return remoteAddress();
  }

  @Override
  public long pendingInput() {
    return 0;
  }

  @Override
  public long pendingOutput() {
    return 0;
  }
}
