/** Local time, timers and timed waits that follow the injected clock. */
package dev.cinnabar.time;
