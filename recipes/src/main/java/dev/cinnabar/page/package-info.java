/** Reading what can grow in pages: cursors, pages, and both for sorted sets. */
package dev.cinnabar.page;
