/** Runs steps on Redis, behind Sentinel or on Cluster, and applies no write twice. */
package dev.cinnabar.backend.lettuce;
