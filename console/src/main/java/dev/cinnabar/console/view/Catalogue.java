package dev.cinnabar.console.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.KeyScan;
import dev.cinnabar.console.inspect.KeyCount;
import dev.cinnabar.step.Escapes;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The recipes that one stretch of a scan has found, in any namespace. No list of them is stored, so
 * each is known by the keys that its subjects share.
 *
 * @param total all keys of the database
 */
public record Catalogue(Set<Recipe> recipes, Stretch stretch, long total) {
  private static final int ENOUGH = 200;
  private static final byte[] SHARED_KEYS = "*}.*".getBytes(UTF_8);
  private static final Pattern KEY =
      Pattern.compile("([^:]+):(jobs|lock|leaderboard|activity):([^:]+):\\{[^}]+}\\.");

  public record Recipe(String namespace, String kind, String name) {}

  public static Catalogue of(Cinnabar store, String cursor) {
    Set<Recipe> recipes = new LinkedHashSet<>();
    Stretch stretch =
        Stretch.scan(
            KeyScan.matching(store, SHARED_KEYS),
            cursor,
            keys -> {
              keys.stream()
                  .map(key -> KEY.matcher(new String(key, UTF_8)))
                  .filter(Matcher::lookingAt)
                  .map(
                      key ->
                          new Recipe(
                              Escapes.unescape(key.group(1)),
                              key.group(2),
                              Escapes.unescape(key.group(3))))
                  .forEach(recipes::add);
              return recipes.size() < ENOUGH;
            });
    return new Catalogue(recipes, stretch, KeyCount.of(store));
  }
}
