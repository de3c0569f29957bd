package dev.cinnabar.engine.command.geo;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.geo.Area;
import dev.cinnabar.engine.structure.geo.Point;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import dev.cinnabar.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code GEOSEARCH}, {@code GEORADIUS} and their relatives. */
final class SearchQuery {
  enum Order {
    ANY,
    NEAREST_FIRST,
    FARTHEST_FIRST
  }

  private enum Origin {
    MEMBER,
    COORDINATES
  }

  private enum Shape {
    CIRCLE,
    BOX
  }

  final @Nullable SortedSetValue places;
  byte @Nullable [] destination;
  boolean storesDistances;
  boolean withDistance;
  boolean withHash;
  boolean withCoordinates;
  Order order = Order.ANY;

  /** How many meters the caller's unit is. */
  double unit = 1;

  /** The most results that are wanted, or 0 for all. */
  long count;

  /** Whether the first {@link #count} that are found will do. */
  boolean takesAny;

  private final Call call;
  private @Nullable Origin origin;
  private Point center = new Point(0, 0);
  private @Nullable Shape shape;

  /** In meters: the radius of a circle, or the sides of a box. */
  private double width;

  private double height;

  /** Looks up the next argument, since a wrong type comes before any other error. */
  private SearchQuery(Call call) {
    this.call = call;
    places = call.db().read(call.next(), SortedSetValue.TYPE);
  }

  /** Reads {@code key (member | longitude latitude) radius unit [option...]}. */
  static SearchQuery ofRadius(Call call, boolean byMember, boolean mayStore) {
    SearchQuery query = new SearchQuery(call);
    query.readCenter(byMember ? Origin.MEMBER : Origin.COORDINATES);
    if (byMember && query.places == null) {
      call.next(2);
    } else {
      query.readCircle();
    }
    while (call.hasNext()) {
      if (!mayStore || !query.takeDestination()) {
        query.readResultOption();
      }
    }
    query.checkStoring("STORE option in GEORADIUS");
    query.settleCount();
    return query;
  }

  /** Reads {@code [destination] key option...}. */
  static SearchQuery ofSearch(Call call, boolean storing) {
    byte[] destination = storing ? call.next() : null;
    SearchQuery query = new SearchQuery(call);
    query.destination = destination;
    while (call.hasNext()) {
      if (storing && call.take("STOREDIST")) {
        query.storesDistances = true;
      } else if (!query.takeAreaOption()) {
        query.readResultOption();
      }
    }
    query.checkStoring("GEOSEARCHSTORE");
    query.require(query.origin, "FROMMEMBER or FROMLONLAT");
    query.require(query.shape, "BYRADIUS and BYBOX");
    query.settleCount();
    return query;
  }

  Area area() {
    return shape == Shape.BOX ? Area.box(center, width, height) : Area.circle(center, width);
  }

  private boolean takeDestination() {
    boolean distances = call.take("STOREDIST", 1);
    if (!distances && !call.take("STORE", 1)) {
      return false;
    }
    storesDistances = distances;
    destination = call.next();
    return true;
  }

  private boolean takeAreaOption() {
    if (origin != Origin.COORDINATES && call.take("FROMMEMBER", 1)) {
      readCenter(Origin.MEMBER);
    } else if (origin != Origin.MEMBER && call.take("FROMLONLAT", 2)) {
      readCenter(Origin.COORDINATES);
    } else if (shape != Shape.BOX && call.take("BYRADIUS", 2)) {
      readCircle();
    } else if (shape != Shape.CIRCLE && call.take("BYBOX", 3)) {
      readBox();
    } else {
      return false;
    }
    return true;
  }

  private void readCenter(Origin from) {
    origin = from;
    Point point =
        from == Origin.MEMBER ? GeoCommands.locate(places, call.next()) : GeoText.nextPoint(call);
    if (point != null) {
      center = point;
    } else if (places != null) {
      throw Errors.error("could not decode requested zset member");
    }
  }

  private void readCircle() {
    double radius = call.nextDouble("need numeric radius");
    if (radius < 0) {
      throw Errors.error("radius cannot be negative");
    }
    readUnit(Shape.CIRCLE, radius, radius);
  }

  private void readBox() {
    double across = call.nextDouble("need numeric width");
    double down = call.nextDouble("need numeric height");
    if (across < 0 || down < 0) {
      throw Errors.error("height or width cannot be negative");
    }
    readUnit(Shape.BOX, across, down);
  }

  private void readUnit(Shape of, double across, double down) {
    shape = of;
    unit = GeoText.nextUnit(call);
    width = across * unit;
    height = down * unit;
  }

  private void readResultOption() {
    if (call.take("WITHDIST")) {
      withDistance = true;
    } else if (call.take("WITHHASH")) {
      withHash = true;
    } else if (call.take("WITHCOORD")) {
      withCoordinates = true;
    } else if (call.take("ANY")) {
      takesAny = true;
    } else if (call.take("ASC")) {
      order = Order.NEAREST_FIRST;
    } else if (call.take("DESC")) {
      order = Order.FARTHEST_FIRST;
    } else if (call.take("COUNT", 1)) {
      count = call.nextLong();
      if (count <= 0) {
        throw Errors.error("COUNT must be > 0");
      }
    } else {
      throw Errors.syntax();
    }
  }

  /** How many things each result has besides its name. */
  int details() {
    return (withDistance ? 1 : 0) + (withHash ? 1 : 0) + (withCoordinates ? 1 : 0);
  }

  private void checkStoring(String what) {
    if (destination != null && details() > 0) {
      throw Errors.error(what + " is not compatible with WITHDIST, WITHHASH and WITHCOORD options");
    }
  }

  private void require(@Nullable Enum<?> choice, String options) {
    if (choice == null) {
      throw Errors.error(
          "exactly one of " + options + " can be specified for " + Bytes.text(call.arg(0)));
    }
  }

  private void settleCount() {
    if (takesAny && count == 0) {
      throw Errors.error("the ANY argument requires COUNT argument");
    }
    if (count > 0 && !takesAny && order == Order.ANY) {
      order = Order.NEAREST_FIRST;
    }
  }
}
