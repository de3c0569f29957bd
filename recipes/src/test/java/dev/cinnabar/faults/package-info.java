/** What a user of the recipes sees when connections break, servers fail and slots move. */
package dev.cinnabar.faults;
