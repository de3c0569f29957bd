/** The {@code cinnabar} executable. */
package dev.cinnabar.cli;
