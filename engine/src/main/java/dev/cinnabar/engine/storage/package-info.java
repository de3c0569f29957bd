/**
 * Keeps an engine's data in Redis's files: the append-only log and snapshots. Only this package's
 * own threads touch a file, since an interrupted caller would close its channel for everyone.
 */
package dev.cinnabar.engine.storage;
