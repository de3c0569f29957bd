/** Points on the Earth as the scores of a sorted set, and the search for those in an area. */
package dev.cinnabar.engine.structure.geo;
