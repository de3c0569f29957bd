/** The same jobs done in two ways, and the threads that call them. */
package dev.cinnabar.benchmarks.recipes;
