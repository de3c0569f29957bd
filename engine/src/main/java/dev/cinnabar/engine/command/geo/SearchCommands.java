package dev.cinnabar.engine.command.geo;

import static dev.cinnabar.engine.command.geo.GeoCommands.READ;
import static dev.cinnabar.engine.dispatch.KeySpec.after;
import static dev.cinnabar.engine.dispatch.KeySpec.key;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.geo.Area;
import dev.cinnabar.engine.structure.geo.Geohash;
import dev.cinnabar.engine.structure.geo.Match;
import dev.cinnabar.engine.structure.zset.KeyOrder;
import dev.cinnabar.engine.structure.zset.MemberCursor;
import dev.cinnabar.engine.structure.zset.SortedSetBuilder;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/** Commands that find the places in a circle or a box. */
final class SearchCommands {
  private static final String SOURCE = "RO access";
  private static final String STORED = "OW update";
  private static final Event RADIUS_STORE = Event.Group.ZSET.event("georadiusstore");
  private static final Event SEARCH_STORE = Event.Group.ZSET.event("geosearchstore");
  private static final int BYTES_PER_MATCH = 72;
  private static final int USUAL_MATCHES = 64;

  private SearchCommands() {}

  static void install(CommandTable.Family family) {
    addRadius(family, "georadius", 6, false);
    addRadius(family, "georadiusbymember", 5, true);
    family.add("geosearch", -7, "readonly", call -> search(call, false), READ);
    family.add(
        "geosearchstore",
        -8,
        "write denyoom",
        call -> search(call, true),
        key(1, STORED),
        key(2, SOURCE));
  }

  private static void addRadius(
      CommandTable.Family family, String name, int firstOption, boolean byMember) {
    KeySpec[] keys = {
      READ, after("STORE", firstOption, 0, 0, STORED), after("STOREDIST", firstOption, 0, 0, STORED)
    };
    family
        .add(name, -firstOption, "write denyoom", call -> radius(call, byMember, true), keys)
        .findKeysWith(args -> radiusKeys(args, firstOption));
    family.add(name + "_ro", -firstOption, "readonly", call -> radius(call, byMember, false), READ);
  }

  /** Names every destination: the last one is written, and access rules must not miss it. */
  private static List<KeySpec.Use> radiusKeys(byte[][] args, int firstOption) {
    List<KeySpec.Use> uses = new ArrayList<>(List.of(KeySpec.Use.of(1, SOURCE)));
    int at = firstOption;
    while (at < args.length - 1) {
      byte[] word = args[at++];
      if (Bytes.isWord(word, "STORE") || Bytes.isWord(word, "STOREDIST")) {
        uses.add(KeySpec.Use.of(at++, STORED));
      }
    }
    return uses;
  }

  private static void radius(Call call, boolean byMember, boolean mayStore) {
    answer(call, SearchQuery.ofRadius(call, byMember, mayStore), RADIUS_STORE);
  }

  private static void search(Call call, boolean storing) {
    answer(call, SearchQuery.ofSearch(call, storing), SEARCH_STORE);
  }

  private static void answer(Call call, SearchQuery query, Event storeEvent) {
    SortedSetValue places = query.places == null ? SortedSetValue.TYPE.create() : query.places;
    List<Match> matches = find(call, query, places);
    if (query.destination == null) {
      call.reserve(memberBytes(matches));
      call.reply().array(matches.size());
      for (Match match : matches) {
        reply(call.reply(), query, match);
      }
      return;
    }
    call.reserve(SortedSetBuilder.heapFor(matches.size(), places.memory(), places.size()));
    SortedSetValue result = collect(matches, query, call.layout());
    call.db().store(query.destination, result, storeEvent);
    if (query.takesAny && !result.isEmpty() && call.isLogging()) {
      logContents(call, query.destination, result);
    }
    call.reply().integer(result.size());
  }

  private static List<Match> find(Call call, SearchQuery query, SortedSetValue places) {
    List<Match> matches = new ArrayList<>(USUAL_MATCHES);
    Area area = query.area();
    area.search(
        places,
        match -> {
          matches.add(match);
          // Their number is not known ahead, so each doubling asks for its room.
          if (Integer.bitCount(matches.size()) == 1) {
            call.reserve(2L * matches.size() * BYTES_PER_MATCH);
          }
          return !query.takesAny || matches.size() < query.count;
        });
    return firstInOrder(
        matches,
        query.count > 0 ? (int) Math.min(query.count, matches.size()) : matches.size(),
        switch (query.order) {
          case ANY -> area.compassOrder();
          case NEAREST_FIRST -> match -> KeyOrder.keyOf(match.meters());
          case FARTHEST_FIRST -> match -> KeyOrder.keyOf(-match.meters());
        });
  }

  private static List<Match> firstInOrder(
      List<Match> matches, int count, ToLongFunction<Match> key) {
    long[] keys = new long[matches.size()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = key.applyAsLong(matches.get(i));
    }
    int[] order = KeyOrder.sort(keys);
    Match[] first = new Match[count];
    for (int i = 0; i < count; i++) {
      first[i] = matches.get(order[i]);
    }
    return Arrays.asList(first);
  }

  /** The first reading of the members. In so tight a loop, the waits for memory overlap. */
  private static long memberBytes(List<Match> matches) {
    long bytes = 0;
    for (int i = 0; i < matches.size(); i++) {
      bytes += matches.get(i).memberLength();
    }
    return bytes;
  }

  private static void reply(Reply reply, SearchQuery query, Match match) {
    if (query.details() > 0) {
      reply.array(1 + query.details());
    }
    match.lendMember(reply::bulk);
    if (query.withDistance) {
      GeoText.replyDistance(reply, match.meters() / query.unit);
    }
    if (query.withHash) {
      reply.integer((long) match.score());
    }
    if (query.withCoordinates) {
      GeoText.replyPoint(reply, Geohash.decode((long) match.score()));
    }
  }

  private static SortedSetValue collect(List<Match> matches, SearchQuery query, Layout layout) {
    SortedSetBuilder builder = new SortedSetBuilder(layout);
    for (Match match : matches) {
      double score = query.storesDistances ? match.meters() / query.unit : match.score();
      match.lendMember((array, offset, length) -> builder.add(array, offset, length, score));
    }
    return builder.build();
  }

  /** Redis searches in another order, so it would replay {@code ANY} with other members. */
  private static void logContents(Call call, byte[] key, SortedSetValue set) {
    List<Object> command = new ArrayList<>(List.of("ZADD", key));
    for (MemberCursor cursor = set.cursor(); cursor.next(); ) {
      command.add(Doubles.format(cursor.score()));
      command.add(cursor.member());
    }
    call.logAs("DEL", key);
    call.logAs(command.toArray());
  }
}
