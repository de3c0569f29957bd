/** How a handler answers, whoever is asking. */
package dev.cinnabar.engine.reply;
