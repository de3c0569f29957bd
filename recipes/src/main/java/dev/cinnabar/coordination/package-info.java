/**
 * Recipes by which processes agree: locks and semaphores on renewed leases, rate limits, actions
 * that run once, and ids.
 */
package dev.cinnabar.coordination;
