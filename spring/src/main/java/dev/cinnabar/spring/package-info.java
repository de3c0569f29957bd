/**
 * Recipes as Spring annotations: {@link Locked}, {@link RateLimited}, {@link Idempotent}, {@link
 * JobListener}, and Spring's own for caching.
 */
package dev.cinnabar.spring;
