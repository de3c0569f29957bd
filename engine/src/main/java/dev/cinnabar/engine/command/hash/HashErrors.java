package dev.cinnabar.engine.command.hash;

import static dev.cinnabar.engine.error.Errors.error;

import dev.cinnabar.engine.error.CommandException;

/** The errors that only the commands of hashes have, in Redis's words. */
final class HashErrors {
  static final String BAD_COUNT_TO_EXPIRE = "Parameter `numFields` should be greater than 0";
  static final String BAD_COUNT = "Number of fields must be a positive integer";

  private HashErrors() {}

  static CommandException storedNotAnInteger() {
    return error("hash value is not an integer");
  }

  static CommandException storedNotAFloat() {
    return error("hash value is not a float");
  }

  static CommandException infiniteIncrement() {
    return error("value is NaN or Infinity");
  }

  static CommandException negativeTime() {
    return error("invalid expire time, must be >= 0");
  }

  static CommandException fieldsMissing() {
    return error("Mandatory argument FIELDS is missing or not at the right position");
  }

  static CommandException countMismatch() {
    return error("The `numfields` parameter must match the number of arguments");
  }
}
