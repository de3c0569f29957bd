package dev.cinnabar.spring.store;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of the store.
 *
 * @param uri The store: mem:, file:PATH, redis://, rediss://, redis-sentinel:// or
 *     redis-cluster://. Without it, the Redis that spring.data.redis names, or else the engine in
 *     this process.
 * @param directory Where the engine keeps its data when no store is named. Tests keep theirs in
 *     memory.
 * @param namespace What every key and channel of the recipes starts with.
 * @param timeout The longest that a call to a remote store takes, with its retries.
 * @param sslBundle Name of the SSL bundle with the certificates for a store that uses TLS.
 * @param engine Directives of redis.conf for the engine in this process, such as maxmemory.
 */
@ConfigurationProperties("cinnabar")
record CinnabarProperties(
    @Nullable String uri,
    @DefaultValue("cinnabar-data") String directory,
    @DefaultValue("cinnabar") String namespace,
    @DefaultValue("10s") Duration timeout,
    @Nullable String sslBundle,
    @DefaultValue Map<String, String> engine) {}
