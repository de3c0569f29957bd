/** Commands for streams and their consumer groups. */
package dev.cinnabar.engine.command.stream;
