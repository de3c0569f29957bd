package dev.cinnabar.geo;

/** A place that a search found, with its distance from the search's center. */
public record Nearby(String id, Position position, Distance distance) {}
