/** What several families of commands share. Each family has a package below this one. */
package dev.cinnabar.engine.command;
