/** Large data for the recipes, and the calls to time on it. */
package dev.cinnabar.benchmarks.scale;
