/** The loads that time the job queue. */
package dev.cinnabar.benchmarks.queue;
