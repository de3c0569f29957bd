/** Commands that treat a string as bits, or as an array of integers of any width. */
package dev.cinnabar.engine.command.bitmap;
