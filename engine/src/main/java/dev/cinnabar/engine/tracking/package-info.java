/** Client tracking: tells clients when keys that they may have cached change. */
package dev.cinnabar.engine.tracking;
