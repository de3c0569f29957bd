/** The web console's server: who may ask, and which address gives what. */
package dev.cinnabar.console;
