/** Commands for sorted sets. */
package dev.cinnabar.engine.command.zset;
