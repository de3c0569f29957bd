package dev.cinnabar.engine;

import dev.cinnabar.engine.access.AccessControl;
import dev.cinnabar.engine.command.LayoutSettings;
import dev.cinnabar.engine.command.bitmap.BitmapCommands;
import dev.cinnabar.engine.command.client.ConnectionCommands;
import dev.cinnabar.engine.command.client.Handshake;
import dev.cinnabar.engine.command.geo.GeoCommands;
import dev.cinnabar.engine.command.hash.HashCommands;
import dev.cinnabar.engine.command.hyperloglog.HyperLogLogCommands;
import dev.cinnabar.engine.command.key.KeyCommands;
import dev.cinnabar.engine.command.list.ListCommands;
import dev.cinnabar.engine.command.server.ConfigCommands;
import dev.cinnabar.engine.command.server.Introspection;
import dev.cinnabar.engine.command.set.SetCommands;
import dev.cinnabar.engine.command.sort.SortCommands;
import dev.cinnabar.engine.command.stream.StreamCommands;
import dev.cinnabar.engine.command.string.StringCommands;
import dev.cinnabar.engine.command.transaction.TransactionCommands;
import dev.cinnabar.engine.command.zset.SortedSetCommands;
import dev.cinnabar.engine.conf.ConfigFile;
import dev.cinnabar.engine.connection.Network;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.eviction.MaxMemory;
import dev.cinnabar.engine.pubsub.PubSub;
import dev.cinnabar.engine.rdb.DumpCommands;
import dev.cinnabar.engine.script.Scripting;
import dev.cinnabar.engine.storage.Storage;

/** Everything that an engine is made of. */
final class Features {
  private Features() {}

  static void install(Core core) {
    LayoutSettings.install(core);
    Network.install(core);
    ConnectionCommands.install(core);
    Handshake.install(core);
    TransactionCommands.install(core);
    ConfigCommands.install(core);
    KeyCommands.install(core);
    SortCommands.install(core);
    DumpCommands.install(core);
    StringCommands.install(core);
    BitmapCommands.install(core);
    HyperLogLogCommands.install(core);
    HashCommands.install(core);
    ListCommands.install(core);
    SetCommands.install(core);
    SortedSetCommands.install(core);
    GeoCommands.install(core);
    StreamCommands.install(core);
    PubSub.install(core);
    Introspection.install(core);
    Scripting.install(core);
    AccessControl.install(core);
    MaxMemory.install(core);
    Storage.install(core);
    ConfigFile.install(core);
  }
}
