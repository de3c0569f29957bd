/** Commands that estimate how many distinct elements there have been. */
package dev.cinnabar.engine.command.hyperloglog;
