/** The suites of {@code scripts/bench}. {@code docs/performance.md} gives the method. */
package dev.cinnabar.benchmarks;
