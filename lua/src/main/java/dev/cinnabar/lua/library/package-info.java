/** The libraries that need only the runtime's public interface, and the way to a state with all. */
package dev.cinnabar.lua.library;
