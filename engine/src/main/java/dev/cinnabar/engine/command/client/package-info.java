/** Commands about the caller's own connection, and about other clients. */
package dev.cinnabar.engine.command.client;
