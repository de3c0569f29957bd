/** What the recipes' tests share: a store on every backend, and a Redis whose links break. */
package dev.cinnabar.support;
