package dev.cinnabar.engine.structure.geo;

import java.util.function.ToLongFunction;

/**
 * The order of results that nobody asked to have sorted. Redis promises none, but people's tests
 * come to rely on what it does, so this stays close to that: the map is cut into squares somewhat
 * larger than the search, and the center's square comes first, then those around it.
 */
final class CompassOrder implements ToLongFunction<Match> {
  private static final double HALF_EQUATOR_METERS = 20_037_726.37;
  private static final int FINEST_BITS = Integer.numberOfTrailingZeros(Geohash.SIDE);

  /** One more for each axis, since the map's edges lie just beyond the grid. */
  private static final int HASH_BITS = 2 * (FINEST_BITS + 1);

  /** By column from west to east, then by row from south to north. */
  private static final int[][] TURNS = {{8, 4, 6}, {2, 0, 1}, {7, 3, 5}};

  private final long home;
  private final int level;

  /** For a search that finds nothing further than {@code reachMeters} from the center. */
  CompassOrder(Point center, double reachMeters) {
    double latitude = Math.abs(center.latitude());
    int narrowing = latitude > 80 ? 2 : latitude > 66 ? 1 : 0;
    int bits = Math.getExponent(HALF_EQUATOR_METERS / reachMeters) - narrowing;
    home = Geohash.encode(center);
    level = FINEST_BITS - Math.max(1, Math.min(FINEST_BITS, bits));
  }

  @Override
  public long applyAsLong(Match match) {
    long hash = (long) match.score();
    return (long) turn(hash) << HASH_BITS | hash;
  }

  private int turn(long hash) {
    int east = direction(Geohash.column(home), Geohash.column(hash));
    int north = direction(Geohash.row(home), Geohash.row(hash));
    return TURNS[east + 1][north + 1];
  }

  /** -1, 0 or 1: the shorter way round from one cell's square to another's. */
  private int direction(long from, long to) {
    long squares = Geohash.SIDE >> level;
    long ahead = Math.floorMod((to >> level) - (from >> level), squares);
    return ahead == 0 ? 0 : ahead <= squares / 2 ? 1 : -1;
  }
}
