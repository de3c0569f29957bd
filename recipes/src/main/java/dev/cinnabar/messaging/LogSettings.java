package dev.cinnabar.messaging;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;

/** What all views and groups of one {@link EventLog} have in common. */
record LogSettings<T>(
    Cinnabar cinnabar,
    Kit kit,
    Parcels<T> parcels,
    EvictionCheck eviction,
    LogRetention retention,
    WorkTerms terms) {}
