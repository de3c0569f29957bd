/** Examines a store's keys and settings, and says what to do about them. */
package dev.cinnabar.console.doctor;
