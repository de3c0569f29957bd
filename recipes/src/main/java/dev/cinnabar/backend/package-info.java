/** What a store must do for the recipes. Not for users: it may change in any release. */
package dev.cinnabar.backend;
