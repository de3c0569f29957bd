/** How a call to the store can fail, told apart by what is known of its effect. */
package dev.cinnabar.error;
