/** Turns the figures of rounds into Markdown tables of ratios. */
package dev.cinnabar.benchmarks.report;
