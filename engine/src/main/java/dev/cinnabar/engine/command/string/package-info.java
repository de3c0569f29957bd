/** Commands for strings and for the counters that are kept in them. */
package dev.cinnabar.engine.command.string;
