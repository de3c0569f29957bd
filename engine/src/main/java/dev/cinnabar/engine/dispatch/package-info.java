/** A command's way from a client to its handler: the table, the lock and the clients. */
package dev.cinnabar.engine.dispatch;
