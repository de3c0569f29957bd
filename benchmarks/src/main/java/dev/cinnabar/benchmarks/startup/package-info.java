/** The ways in which a test gets a store of its own. */
package dev.cinnabar.benchmarks.startup;
