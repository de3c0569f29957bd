/** Sets in their three forms, and the algebra of sets. */
package dev.cinnabar.engine.structure.set;
