/** What every recipe is made from. Start at {@link dev.cinnabar.kit.Kit}. */
package dev.cinnabar.kit;
