/** Commands about the server as a whole. */
package dev.cinnabar.engine.command.server;
