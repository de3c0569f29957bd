/** Chooses an application's store, opens it, and reports its health and meters. */
package dev.cinnabar.spring.store;
