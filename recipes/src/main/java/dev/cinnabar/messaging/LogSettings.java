package dev.cinnabar.messaging;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.kit.Kit;
import java.time.Duration;

/** What all views and groups of one {@link EventLog} have in common. */
record LogSettings<T>(
    Cinnabar cinnabar,
    Kit kit,
    Parcels<T> parcels,
    Durability durability,
    LogRetention retention,
    WorkTerms terms) {}
