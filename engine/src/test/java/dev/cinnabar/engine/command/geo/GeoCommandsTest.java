package dev.cinnabar.engine.command.geo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GeoCommandsTest {
  private static final String PLACES =
      "GEOADD g 13.361389 38.115556 palermo 15.087269 37.502669 catania -0.001 -0.0001 gulf";

  @InBothProtocols
  void answersOptionsAndErrorsAsRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(PLACES);
      twins.run(
          """
          SET text v
          GEOADD g 181 0 a
          GEOADD g 0 -85.06 a
          GEOADD g 0 inf a
          GEOADD g 1 1 a x 0 b
          GEOADD g 1 1 a 2
          GEOADD g NX XX 1 1 a
          GEOADD g NX NX NX
          GEOADD g GT 1 1 a
          GEOADD text 1 1 a
          GEOADD edge 180 85.05112878 ne -180 -85.05112878 sw
          GEOADD edge XX CH 180 0 ne 1 1 new
          GEOADD edge NX 0 0 ne 0 85.05112878 n
          ZRANGE edge 0 -1 WITHSCORES
          GEOHASH edge ne sw n nobody
          GEOHASH none a
          GEOHASH g
          GEOPOS g palermo nobody
          GEOPOS none a
          GEOPOS text a
          GEODIST g palermo catania
          GEODIST g palermo catania KM
          GEODIST g palermo palermo ft
          GEODIST g palermo nobody mi
          GEODIST none a b yards
          GEODIST g a b m extra
          GEORADIUS g 15 37 200 km ASC WITHDIST WITHHASH
          GEORADIUS g 15 37 200 km
          GEORADIUS g 1 1 6000 km
          GEORADIUS g 15 37 200 km COUNT 1
          GEORADIUS g 15 37 200 km COUNT 5 ANY DESC
          GEORADIUS g 15 37 inf km ASC
          GEORADIUS g 13 38 50 km WITHCOORD
          GEORADIUS g 15 37 -1 km
          GEORADIUS g 15 37 x km
          GEORADIUS g 15 37 1 yards
          GEORADIUS g 15 37 1 km COUNT 0
          GEORADIUS g 15 37 1 km COUNT
          GEORADIUS g 15 37 1 km ANY
          GEORADIUS g 15 37 1 km STORE
          GEORADIUS g 15 37 1 km STORE out WITHDIST
          GEORADIUS g 15 37 1 km BYBOX 1 1 m
          GEORADIUS text 15 x 1 km
          GEORADIUS_RO g 15 37 1 km STORE out
          GEORADIUS g 15 37 200 km STOREDIST other STORE out
          ZRANGE out 0 -1 WITHSCORES
          GEORADIUS none 15 37 200 km STORE out
          EXISTS out other
          GEORADIUSBYMEMBER g nobody 1 km
          GEORADIUSBYMEMBER none nobody x yards
          GEORADIUSBYMEMBER_RO g palermo 1 m WITHDIST
          GEOSEARCH g FROMMEMBER palermo BYBOX 400 400 km DESC
          GEOSEARCH g FROMMEMBER palermo FROMLONLAT 1 1 BYRADIUS 1 m
          GEOSEARCH g FROMLONLAT 1 1 BYRADIUS 1 m BYBOX 1 1 m
          GEOSEARCH g FROMLONLAT 1 1 ASC ASC ASC
          geosearch g BYRADIUS 1 m ASC ASC
          GEOSEARCH g FROMLONLAT 1 1 BYBOX x 1 m
          GEOSEARCH g FROMLONLAT 1 1 BYBOX 1 x m
          GEOSEARCH g FROMLONLAT 1 1 BYBOX 1 -1 m
          GEOSEARCH g FROMLONLAT 1 1 BYRADIUS 1 m STOREDIST
          GEOSEARCH none FROMMEMBER a BYRADIUS 1 m
          GEOSEARCHSTORE out g FROMLONLAT 1 1 BYRADIUS 1 m WITHHASH
          GEOSEARCHSTORE out g FROMLONLAT 1 1 BYRADIUS 1 m STORE x
          GEOSEARCHSTORE text g FROMLONLAT 15 37 BYRADIUS 200 km STOREDIST
          ZRANGEBYSCORE text 56.4412 56.4413
          COMMAND GETKEYS GEORADIUS g 15 37 200 km COUNT 1 STORE out
          """);
    }
  }

  @InBothProtocols
  void measuresAndSearchesAsRedisDoes(int protocol) {
    Random random = new Random(protocol);
    try (Twins twins = new Twins(protocol)) {
      for (int i = 0; i < 600; i++) {
        twins.same("GEOADD", "g", random.nextDouble(-180, 180), random.nextDouble(-70, 70), i);
        twins.same("GEOHASH", "g", i);
        samePosition(twins, i);
        twins.same("GEODIST", "g", i, random.nextInt(i + 1));
        String search = "GEOSEARCH g FROMMEMBER " + random.nextInt(i + 1) + " WITHDIST WITHHASH ";
        twins.run(search + "ASC BYRADIUS " + random.nextInt(1, 1500) + " km");
        twins.run(search + "DESC COUNT 3 BYBOX " + random.nextInt(1, 1500) + " 900 mi");
      }
    }
  }

  @Test
  void measuresAndOrdersNearPlacesAsRedisDoes() {
    Random random = new Random(9);
    try (Twins twins = new Twins(2)) {
      for (int i = 0; i < 1500; i++) {
        twins.same("GEOADD", "g", random.nextDouble(13, 14), random.nextDouble(52, 53), i);
      }
      for (int i = 0; i < 100; i++) {
        String search = "GEOSEARCH g FROMMEMBER " + i + " WITHDIST ";
        twins.run(search + "ASC BYRADIUS " + random.nextInt(20_000) + " m");
        twins.run(search + "DESC COUNT 20 BYBOX " + random.nextInt(99_000) + " 50000 ft");
      }
    }
  }

  /** Where its compiler fuses a multiplication with an addition, Redis's latitude is a bit off. */
  private static void samePosition(Twins twins, int member) {
    Resp ours = twins.ours().call("GEOPOS", "g", member).get(0);
    Resp theirs = twins.theirs().call("GEOPOS", "g", member).get(0);
    assertThat(ours.get(0)).isEqualTo(theirs.get(0));
    assertThat(Double.parseDouble(ours.get(1).text()))
        .isCloseTo(Double.parseDouble(theirs.get(1).text()), within(1e-13));
  }

  @Test
  void journalsWhatAnyPicked() {
    try (TestEngine engine = new TestEngine();
        TestEngine restarted = new TestEngine()) {
      Replica replica = new Replica(engine.engine());
      engine.run(PLACES);
      engine.run("ZADD out 1 stale");
      engine.run("GEOSEARCHSTORE out g FROMLONLAT 15 37 BYRADIUS 300 km COUNT 1 ANY STOREDIST");
      replica.replayInto(restarted.engine());
      Resp stored = engine.call("ZRANGE", "out", 0, -1, "WITHSCORES");
      assertThat(stored.items()).hasSize(2);
      assertThat(restarted.call("ZRANGE", "out", 0, -1, "WITHSCORES")).isEqualTo(stored);
    }
  }
}
