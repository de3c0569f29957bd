package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.text.Bytes;

/** The errors that several stream commands share, in Redis's words. */
final class StreamErrors {
  private StreamErrors() {}

  static CommandException invalidId() {
    return Errors.error("Invalid stream ID specified as stream command argument");
  }

  static CommandException noGroup(byte[] key, byte[] group) {
    return new CommandException(
        "NOGROUP No such consumer group '%s' for key name '%s'"
            .formatted(Bytes.text(group), Bytes.text(key)));
  }

  static CommandException noKeyOrGroup(byte[] key, byte[] group) {
    return noKeyOrGroup(key, group, "");
  }

  static CommandException noKeyOrGroup(byte[] key, byte[] group, String where) {
    return new CommandException(
        "NOGROUP No such key '%s' or consumer group '%s'%s"
            .formatted(Bytes.text(key), Bytes.text(group), where));
  }
}
