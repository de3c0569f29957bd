package dev.cinnabar.spring;

import dev.cinnabar.check.Require;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of the workers.
 *
 * @param enabled Whether this process runs its JobListener methods.
 * @param grace How long running jobs have to finish at shutdown. Those that outlast it are
 *     interrupted and delivered again.
 */
@ConfigurationProperties("cinnabar.jobs")
record JobProperties(@DefaultValue("true") boolean enabled, @DefaultValue("20s") Duration grace) {
  JobProperties {
    Require.notNegative("cinnabar.jobs.grace", grace);
  }
}
