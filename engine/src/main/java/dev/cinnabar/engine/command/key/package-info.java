/** Commands for keys of any type, for their deadlines, and for whole databases. */
package dev.cinnabar.engine.command.key;
