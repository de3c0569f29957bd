/** What each page of the console shows, in a bounded number of small commands. */
package dev.cinnabar.console.view;
