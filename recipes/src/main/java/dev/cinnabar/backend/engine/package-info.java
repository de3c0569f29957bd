/** Runs steps on an engine in this process. */
package dev.cinnabar.backend.engine;
