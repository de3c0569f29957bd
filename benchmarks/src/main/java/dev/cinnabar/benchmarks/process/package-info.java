/** Starts the servers under comparison and reads what they use from the kernel. */
package dev.cinnabar.benchmarks.process;
