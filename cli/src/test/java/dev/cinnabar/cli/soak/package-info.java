/** The real server under long mixed work, which must leave nothing behind. */
package dev.cinnabar.cli.soak;
