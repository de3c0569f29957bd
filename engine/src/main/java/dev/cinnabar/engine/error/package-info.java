/** The errors that commands answer with. */
package dev.cinnabar.engine.error;
