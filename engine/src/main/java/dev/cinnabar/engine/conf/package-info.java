/**
 * Reading and rewriting {@code redis.conf}, and the settings in it that the server and the
 * executable obey.
 */
package dev.cinnabar.engine.conf;
