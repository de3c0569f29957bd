/** Recipes for a shop: carts, stock, prize draws and recommendations. */
package dev.cinnabar.commerce;
