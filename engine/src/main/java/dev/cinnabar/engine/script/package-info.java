/**
 * Lua scripts and functions: their commands, the sandbox that they run in, and the {@code redis}
 * table through which they reach the data.
 */
package dev.cinnabar.engine.script;
