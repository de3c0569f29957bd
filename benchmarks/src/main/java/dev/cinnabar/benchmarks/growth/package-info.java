/** The table of commands whose time is compared at two sizes of data, and how its lines are run. */
package dev.cinnabar.benchmarks.growth;
