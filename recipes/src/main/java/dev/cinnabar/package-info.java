/** {@link dev.cinnabar.Cinnabar}, the handle on a store from which every recipe is made. */
package dev.cinnabar;
