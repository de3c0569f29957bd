package dev.cinnabar.engine.structure.geo;

import static dev.cinnabar.engine.structure.geo.Geohash.MAX_LATITUDE;
import static dev.cinnabar.engine.structure.geo.Geohash.MAX_LONGITUDE;
import static dev.cinnabar.engine.structure.geo.Geohash.SIDE;

import java.util.Arrays;
import java.util.List;

/** A rectangle of the {@link Geohash} grid, with its outermost columns and rows. */
final class Window {
  /** More squares fit the window more closely, but each run of them costs a search of the set. */
  private static final int SQUARES_ACROSS_BITS = 2;

  private final long west;
  private final long east;
  private final long south;
  private final long north;
  private final long southWest;
  private final long northEast;

  private Window(long west, long east, long south, long north) {
    this.west = west;
    this.east = east;
    this.south = south;
    this.north = north;
    southWest = Geohash.of(west, south);
    northEast = Geohash.of(east, north);
  }

  /** What lies within so many degrees of a point: two windows if that crosses the date line. */
  static List<Window> around(Point center, double across, double down) {
    long south = Math.max(0, Geohash.cell(center.latitude() - down, MAX_LATITUDE) - 1);
    long north = Math.min(SIDE, Geohash.cell(center.latitude() + down, MAX_LATITUDE) + 1);
    long west = Geohash.cell(center.longitude() - across, MAX_LONGITUDE) - 1;
    long east = Geohash.cell(center.longitude() + across, MAX_LONGITUDE) + 1;
    if (east - west >= SIDE) {
      return List.of(new Window(0, SIDE, south, north));
    }
    if (west > 0 && east < SIDE) {
      return List.of(new Window(west, east, south, north));
    }
    long turn = west > 0 ? 0 : SIDE;
    return List.of(
        new Window(0, east + turn - SIDE, south, north),
        new Window(west + turn, SIDE, south, north));
  }

  boolean contains(long hash) {
    return Geohash.isBetween(hash, southWest, northEast);
  }

  /** Ascending runs of hashes that cover the window: the start of each, then its exclusive end. */
  long[] runs() {
    long longerSide = Math.max(east - west, north - south);
    int level =
        Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(longerSide) - SQUARES_ACROSS_BITS);
    long[] squares = squares(level);
    long[] runs = new long[2 * squares.length];
    int end = 0;
    for (long square : squares) {
      if (end == 0 || runs[end - 1] != square << (2 * level)) {
        runs[end] = square << (2 * level);
        end += 2;
      }
      runs[end - 1] = (square + 1) << (2 * level);
    }
    return Arrays.copyOf(runs, end);
  }

  /** In order, the hashes of the squares that the window touches on a grid 2^level as coarse. */
  private long[] squares(int level) {
    int columns = (int) ((east >> level) - (west >> level)) + 1;
    int rows = (int) ((north >> level) - (south >> level)) + 1;
    long[] squares = new long[columns * rows];
    for (int i = 0; i < squares.length; i++) {
      squares[i] = Geohash.of((west >> level) + i / rows, (south >> level) + i % rows);
    }
    Arrays.sort(squares);
    return squares;
  }
}
