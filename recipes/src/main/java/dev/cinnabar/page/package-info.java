/** Reading what can grow in pages: {@link dev.cinnabar.page.Cursor} and its helpers. */
package dev.cinnabar.page;
