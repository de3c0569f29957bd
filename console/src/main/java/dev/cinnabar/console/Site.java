package dev.cinnabar.console;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.cinnabar.console.view.Metrics;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.error.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/** Answers each request, after the checks that all have in common. An error is plain text. */
final class Site implements HttpHandler {
  private static final String API = "/api/";
  private static final String METRICS = "/metrics";
  private static final Pattern FILE = Pattern.compile("/([a-z-]+\\.(html|css|js|svg))");
  private static final Map<String, String> FILE_TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

  /** No inline code, nothing from elsewhere, no frame, and no string that is taken as markup. */
  private static final Map<String, String> SAFETY =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
              + " connect-src 'self'; base-uri 'none'; form-action 'none';"
              + " frame-ancestors 'none'; require-trusted-types-for 'script'",
          "X-Content-Type-Options",
          "nosniff",
          "Cross-Origin-Resource-Policy",
          "same-origin",
          "Referrer-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  private record Response(int status, String type, byte[] body) {
    static Response text(int status, String text) {
      return new Response(status, "text/plain", text.getBytes(UTF_8));
    }
  }

  private final Origins origins;
  private final Logins logins;

  Site(Origins origins, Logins logins) {
    this.origins = origins;
    this.logins = logins;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Response response;
      try {
        response = answer(exchange);
      } catch (RuntimeException e) {
        response = Response.text(statusOf(e), Objects.toString(e.getMessage(), e.toString()));
      }
      Headers headers = exchange.getResponseHeaders();
      SAFETY.forEach(headers::set);
      headers.set("Content-Type", response.type() + "; charset=utf-8");
      if (response.status() == HTTP_UNAUTHORIZED) {
        // For Basic, a browser would put its own dialog over the console's form.
        String scheme = exchange.getRequestURI().getPath().equals(METRICS) ? "Basic" : "Bearer";
        headers.set("WWW-Authenticate", scheme + " realm=\"Cinnabar\"");
      }
      boolean bare = exchange.getRequestMethod().equals("HEAD");
      exchange.sendResponseHeaders(response.status(), bare ? -1 : response.body().length);
      if (!bare) {
        exchange.getResponseBody().write(response.body());
      }
    }
  }

  private Response answer(HttpExchange exchange) throws IOException {
    Headers headers = exchange.getRequestHeaders();
    boolean local =
        origins.check(
            headers,
            exchange.getLocalAddress().getAddress(),
            exchange.getRemoteAddress().getAddress());
    String path = exchange.getRequestURI().getPath();
    if (!path.startsWith(API) && !path.equals(METRICS)) {
      requireMethod(exchange, "GET");
      return file(path.equals("/") ? "/index.html" : path);
    }
    Origins.requireOwnPage(headers);
    if (path.equals(METRICS)) {
      requireMethod(exchange, "GET");
      try {
        return metrics(Metrics.of(admit(exchange, local).store()));
      } catch (NotAppliedException outage) {
        return metrics(Metrics.ofUnreachableStore());
      }
    }
    Api.Route route = Api.route(path.substring(API.length()));
    requireMethod(exchange, route.method());
    Request request = admit(exchange, local);
    return new Response(HTTP_OK, "application/json", Json.bytes(route.answer().apply(request)));
  }

  private Request admit(HttpExchange exchange, boolean local) throws IOException {
    String authorization = exchange.getRequestHeaders().getFirst("Authorization");
    return new Request(exchange, logins.admit(authorization, local), local);
  }

  private static Response metrics(String text) {
    return new Response(HTTP_OK, "text/plain; version=0.0.4", text.getBytes(UTF_8));
  }

  private static void requireMethod(HttpExchange exchange, String method) {
    if (!exchange.getRequestMethod().replace("HEAD", "GET").equals(method)) {
      exchange.getResponseHeaders().set("Allow", method);
      throw new Rejection(HTTP_BAD_METHOD, "This address takes only " + method);
    }
  }

  /** The files hold no data, so they need no login. */
  private static Response file(String path) throws IOException {
    Matcher name = FILE.matcher(path);
    try (InputStream file =
        name.matches() ? Site.class.getResourceAsStream("web/" + name.group(1)) : null) {
      if (file == null) {
        throw new Rejection(HTTP_NOT_FOUND, "There is no such page");
      }
      return new Response(HTTP_OK, FILE_TYPES.getOrDefault(name.group(2), ""), file.readAllBytes());
    }
  }

  private static int statusOf(RuntimeException failure) {
    if (failure instanceof Rejection rejection) {
      return rejection.status;
    }
    if (failure instanceof RefusedException refusal) {
      return refusal.code().equals("NOPERM") ? HTTP_FORBIDDEN : HTTP_CONFLICT;
    }
    if (failure instanceof CinnabarException) {
      return HTTP_UNAVAILABLE;
    }
    if (failure instanceof IllegalArgumentException) {
      return HTTP_BAD_REQUEST;
    }
    if (failure instanceof IllegalStateException) {
      return HTTP_CONFLICT;
    }
    LoggerFactory.getLogger(Site.class).warn("The console failed to answer", failure);
    return HTTP_INTERNAL_ERROR;
  }
}
