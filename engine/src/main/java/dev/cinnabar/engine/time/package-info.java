/** The clock that drives an engine, and its timers. */
package dev.cinnabar.engine.time;
