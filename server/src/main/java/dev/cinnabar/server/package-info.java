/** Serves an engine to any Redis client. {@link dev.cinnabar.server.Server} is the way in. */
package dev.cinnabar.server;
