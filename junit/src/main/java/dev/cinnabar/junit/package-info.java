/** A fresh engine for each JUnit test. {@link dev.cinnabar.junit.WithCinnabar} is the way in. */
package dev.cinnabar.junit;
