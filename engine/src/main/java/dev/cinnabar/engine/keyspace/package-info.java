/** The databases, and the one gate that every write passes. */
package dev.cinnabar.engine.keyspace;
