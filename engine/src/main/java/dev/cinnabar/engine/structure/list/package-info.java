/** Lists: one packed region while they are small, and a deque of packed nodes from there. */
package dev.cinnabar.engine.structure.list;
