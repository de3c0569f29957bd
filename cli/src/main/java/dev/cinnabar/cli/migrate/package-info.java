/** {@code cinnabar migrate}. {@code Migration} tells the method. */
package dev.cinnabar.cli.migrate;
