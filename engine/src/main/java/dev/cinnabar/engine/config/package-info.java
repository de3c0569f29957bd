/** Settings, each declared by the part of the engine that obeys it. */
package dev.cinnabar.engine.config;
