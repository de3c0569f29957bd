package dev.cinnabar.cli;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.config.FileNames;
import dev.cinnabar.engine.dispatch.Version;
import dev.cinnabar.server.Server;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.stream.Stream;

/** Says where a server listens, and where and how it keeps its data. */
final class ReadyLine {
  private ReadyLine() {}

  static String of(Server server, Config config) {
    String addresses =
        Stream.concat(
                server.addresses().stream().map(ReadyLine::address),
                server.tlsAddresses().stream().map(each -> address(each) + " (TLS)"))
            .collect(joining(", "));
    return "Cinnabar " + Version.CINNABAR + " is ready on " + addresses + ". " + storage(config);
  }

  private static String address(InetSocketAddress address) {
    return NetUtil.toSocketAddressString(
        NetUtil.toAddressString(address.getAddress()), address.getPort());
  }

  private static String storage(Config config) {
    String directory = config.require("dir").text();
    boolean logs = config.require("appendonly").text().equals("yes");
    String savePoints = config.require("save").text();
    if (directory.isEmpty() || (!logs && savePoints.isEmpty())) {
      return "Data is in memory only";
    }
    String place = "Data is in " + FileNames.path(directory).toAbsolutePath().normalize();
    if (!logs) {
      return place + ", in snapshots only (save " + savePoints + ")";
    }
    return switch (config.require("appendfsync").text()) {
      case "always" -> place + ", synced before each reply";
      case "everysec" -> place + ", synced every second";
      default -> place + ", synced when the system chooses";
    };
  }
}
