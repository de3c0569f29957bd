/** Commands for places, which are members of a sorted set whose scores are geohashes. */
package dev.cinnabar.engine.command.geo;
