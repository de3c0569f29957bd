/**
 * Redis's RDB format: whole snapshots, and the single values of {@code DUMP} and {@code RESTORE}.
 * Every encoding is read and trusted in nothing; only the plainest are written.
 */
package dev.cinnabar.engine.rdb;
