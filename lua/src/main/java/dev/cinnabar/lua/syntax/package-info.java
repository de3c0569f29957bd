/**
 * Reads Lua 5.1 source into a syntax tree whose names are resolved. Text is held one byte per char.
 */
package dev.cinnabar.lua.syntax;
