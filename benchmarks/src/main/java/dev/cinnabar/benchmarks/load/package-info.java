/** Renders requests ahead of time and sends them at little cost. */
package dev.cinnabar.benchmarks.load;
