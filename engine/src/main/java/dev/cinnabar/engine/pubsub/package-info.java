/**
 * Publishing to channels and subscribing to them, and the notifications that the keyspace sends.
 */
package dev.cinnabar.engine.pubsub;
