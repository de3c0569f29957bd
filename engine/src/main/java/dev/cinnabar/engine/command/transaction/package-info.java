/** MULTI, EXEC and WATCH. */
package dev.cinnabar.engine.command.transaction;
