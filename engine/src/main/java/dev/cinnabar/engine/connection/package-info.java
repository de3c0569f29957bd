/** Clients that speak RESP. The server brings their commands and carries their replies. */
package dev.cinnabar.engine.connection;
