/** What the console, the doctor and migration share: naming a store, and showing progress. */
package dev.cinnabar.cli.tool;
