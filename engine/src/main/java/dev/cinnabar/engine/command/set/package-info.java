/** The commands of sets. */
package dev.cinnabar.engine.command.set;
