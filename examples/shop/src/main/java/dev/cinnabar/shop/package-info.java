/** A tea shop. {@link dev.cinnabar.shop.Recipes} is the place to start reading. */
@NullMarked
package dev.cinnabar.shop;

import org.jspecify.annotations.NullMarked;
