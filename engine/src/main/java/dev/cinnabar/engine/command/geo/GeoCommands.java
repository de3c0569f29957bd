package dev.cinnabar.engine.command.geo;

import static dev.cinnabar.engine.dispatch.KeySpec.key;

import dev.cinnabar.engine.command.zset.Addition;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.geo.Geohash;
import dev.cinnabar.engine.structure.geo.Point;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Declares the commands for places, and has those that deal with single members. */
public final class GeoCommands {
  static final KeySpec READ = key(1, "RO access");

  private GeoCommands() {}

  public static void install(Core core) {
    CommandTable.Family family = core.commands().family("geo", "@geo");
    family.add("geoadd", -5, "write denyoom", GeoCommands::add, key(1, "RW update")).memberAt(-1);
    family.add("geodist", -4, "readonly", GeoCommands::distance, READ).memberAt(2);
    family.add("geohash", -2, "readonly", GeoCommands::hashes, READ).memberAt(2);
    family.add("geopos", -2, "readonly", GeoCommands::positions, READ).memberAt(2);
    SearchCommands.install(family);
  }

  private static void add(Call call) {
    call.seek(2);
    Addition addition = Addition.readForPlaces(call);
    double[] scores = new double[call.remaining() / 3];
    int firstMember = call.position() + 2;
    for (int i = 0; i < scores.length; i++) {
      scores[i] = (double) Geohash.encode(GeoText.nextPoint(call));
      call.next();
    }
    addition.answer(call, scores, firstMember, 3);
  }

  private static void distance(Call call) {
    if (call.count() > 5) {
      throw Errors.syntax();
    }
    call.seek(4);
    double unit = call.hasNext() ? GeoText.nextUnit(call) : 1;
    SortedSetValue set = call.db().read(call.arg(1), SortedSetValue.TYPE);
    Point from = locate(set, call.arg(2));
    Point to = locate(set, call.arg(3));
    if (from == null || to == null) {
      call.reply().nil();
    } else {
      GeoText.replyDistance(call.reply(), from.metersTo(to) / unit);
    }
  }

  private static void hashes(Call call) {
    forEachMember(
        call, (reply, point) -> reply.bulkOrNil(point == null ? null : Geohash.text(point)));
  }

  private static void positions(Call call) {
    forEachMember(
        call,
        (reply, point) -> {
          if (point == null) {
            reply.nilArray();
          } else {
            GeoText.replyPoint(reply, point);
          }
        });
  }

  private static void forEachMember(Call call, BiConsumer<Reply, @Nullable Point> answer) {
    SortedSetValue set = call.db().read(call.next(), SortedSetValue.TYPE);
    call.reply().array(call.remaining());
    while (call.hasNext()) {
      answer.accept(call.reply(), locate(set, call.next()));
    }
  }

  static @Nullable Point locate(@Nullable SortedSetValue set, byte[] member) {
    double score = set == null ? Double.NaN : set.score(member);
    return Double.isNaN(score) ? null : Geohash.decode((long) score);
  }
}
