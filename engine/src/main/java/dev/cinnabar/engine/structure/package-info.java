/** The data structures. They know nothing of commands, and reading one never changes it. */
package dev.cinnabar.engine.structure;
