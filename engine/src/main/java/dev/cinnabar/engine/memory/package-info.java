/** The share of the heap that engines may use. */
package dev.cinnabar.engine.memory;
