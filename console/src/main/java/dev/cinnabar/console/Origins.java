package dev.cinnabar.console;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import com.sun.net.httpserver.Headers;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps other sites out. A page from anywhere can make a browser send requests to loopback, and by
 * pointing its own name there could read the replies. The first shows in {@code Origin}, the second
 * in {@code Host}. The port may be any, as a tunnel changes it.
 */
final class Origins {
  private static final Pattern HOST = Pattern.compile("(?:\\[(.+)]|([^:]+))(?::\\d{1,5})?");

  private final Set<String> names = new HashSet<>();

  Origins(String bind, List<String> hosts) {
    names.add(bind.toLowerCase(Locale.ROOT));
    hosts.forEach(host -> names.add(host.toLowerCase(Locale.ROOT)));
  }

  /**
   * Refuses a foreign request.
   *
   * @param local the address at which it arrived
   * @return whether it is from this machine. One that a proxy passes on under another name is not
   */
  boolean check(Headers headers, InetAddress local, InetAddress peer) {
    List<String> hosts = headers.getOrDefault("Host", List.of());
    String host = hosts.size() == 1 ? hosts.get(0).toLowerCase(Locale.ROOT) : "";
    Matcher parts = HOST.matcher(host);
    String name = !parts.matches() ? "" : parts.group(1) == null ? parts.group(2) : parts.group(1);
    InetAddress literal = NetUtil.createInetAddressFromIpAddressString(name);
    boolean loopback = name.equals("localhost") || (literal != null && literal.isLoopbackAddress());
    if (name.isEmpty() || !(loopback || local.equals(literal) || names.contains(name))) {
      throw new Rejection(
          HTTP_FORBIDDEN,
          "The Host header is foreign. To use that name, list it in the console's hosts");
    }
    for (String origin : headers.getOrDefault("Origin", List.of())) {
      if (!origin.equalsIgnoreCase("http://" + host)
          && !origin.equalsIgnoreCase("https://" + host)) {
        throw new Rejection(HTTP_FORBIDDEN, "The Origin header is foreign");
      }
    }
    boolean forwarded = headers.containsKey("Forwarded") || headers.containsKey("X-Forwarded-For");
    return loopback && peer.isLoopbackAddress() && !forwarded;
  }

  /**
   * A browser sends no {@code Origin} for another site's images and links, but it does say this.
   */
  static void requireOwnPage(Headers headers) {
    String site = headers.getFirst("Sec-Fetch-Site");
    if (site != null && !site.equals("same-origin") && !site.equals("none")) {
      throw new Rejection(HTTP_FORBIDDEN, "The request comes from another site");
    }
  }
}
