/** An engine that answers as Redis 7.4 does. {@link dev.cinnabar.engine.Engine} is the way in. */
package dev.cinnabar.engine;
