/** Typed values by id: a read-through cache, Java records as hashes, and single values. */
package dev.cinnabar.cache;
