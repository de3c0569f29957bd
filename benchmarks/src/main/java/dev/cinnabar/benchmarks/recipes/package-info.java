/** The same jobs done with Cinnabar's recipes and with Redisson, and the threads that call them. */
package dev.cinnabar.benchmarks.recipes;
