package dev.cinnabar.server;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** One address of the {@code bind} directive. A leading dash makes it optional. */
record BindAddress(String host, boolean optional) {
  private static final String ANY_IPV4 = "0.0.0.0";
  private static final String ANY_IPV6 = "::";

  /** The addresses, with any that {@link #covers} others first. */
  static List<BindAddress> parse(String directive) {
    return Arrays.stream(directive.split("\\s+"))
        .filter(word -> !word.isEmpty())
        .map(word -> of(word.startsWith("-") ? word.substring(1) : word, word.startsWith("-")))
        .sorted(Comparator.comparing(address -> !address.host.equals(ANY_IPV6)))
        .toList();
  }

  private static BindAddress of(String host, boolean optional) {
    return new BindAddress(
        switch (host) {
          case "*" -> ANY_IPV4;
          case "::*" -> ANY_IPV6;
          default -> host;
        },
        optional);
  }

  /** Java's socket for every IPv6 address takes IPv4 too, and leaves no room for another. */
  boolean covers(BindAddress other) {
    return host.equals(ANY_IPV6) || host.equals(other.host);
  }

  /**
   * It gets a socket of IPv4's own, which is quicker. For every IPv4 address, Java would otherwise
   * listen on every IPv6 address as well.
   */
  boolean isIpv4() {
    return NetUtil.isValidIpV4Address(host);
  }

  /**
   * Whether this machine has the address. If so, even an optional one is not skipped: clients would
   * reach whichever other server has its port.
   */
  boolean exists() {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getByName(host))) {
      return probe.isBound();
    } catch (IOException missing) {
      return false;
    }
  }

  String withPort(int port) {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
