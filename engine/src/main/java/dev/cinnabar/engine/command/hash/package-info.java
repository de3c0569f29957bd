/** The commands of hashes, and of their fields' deadlines. */
package dev.cinnabar.engine.command.hash;
