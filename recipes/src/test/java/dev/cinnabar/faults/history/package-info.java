/** Recipes in several processes on a Cluster that is being broken, judged by their history. */
package dev.cinnabar.faults.history;
