/** Commands for lists, the blocking ones among them. */
package dev.cinnabar.engine.command.list;
