/**
 * Hands what a recipe has changed to the user's database, later and in batches.
 *
 * <h2>How a recipe plugs in</h2>
 *
 * <ol>
 *   <li>Its builder has the option {@code trackChanges()}. Each writing step also gets the {@link
 *       dev.cinnabar.writebehind.Tracking#keysFor keys} of its subject's shard, if there are any,
 *       after its own.
 *   <li>The step has the line {@code --include /dev/cinnabar/writebehind/mark.lua}, and ends with
 *       {@code mark(line, states, key, state)}: those two keys, the subject's key, and the
 *       subject's whole new state as a list, such as the reply of {@code HGETALL}. A step that has
 *       emptied the subject passes <code>{}</code>, without reading the key again.
 *   <li>Its method {@code writeBehind()} returns {@link
 *       dev.cinnabar.writebehind.Tracking#writeBehind}, given a function from that list to the type
 *       that users see.
 * </ol>
 *
 * <p>A mark holds a copy of the state, so a subject that expires during a database's outage is
 * still written. {@code analytics/counters/write.lua} is an example.
 */
package dev.cinnabar.writebehind;
