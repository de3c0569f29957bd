package dev.cinnabar.kit;

/**
 * {@link Kit#shared Shared} state that runs users' code, and so is closed while every recipe still
 * works. It may be closed twice.
 */
public interface ClosedFirst extends AutoCloseable {}
