package dev.cinnabar.console;

import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.cinnabar.Cinnabar;
import dev.cinnabar.console.doctor.Examination;
import dev.cinnabar.console.inspect.Printable;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A request that was let in: its login, and the fields of its query or form. */
final class Request {
  private static final int MOST_BYTES = 1 << 20;

  final Login login;
  final boolean fromThisMachine;

  private final Map<String, String> fields = new HashMap<>();

  Request(HttpExchange exchange, Login login, boolean fromThisMachine) throws IOException {
    this.fromThisMachine = fromThisMachine;
    this.login = login;
    byte[] form = exchange.getRequestBody().readNBytes(MOST_BYTES + 1);
    if (form.length > MOST_BYTES) {
      throw new Rejection(HTTP_ENTITY_TOO_LARGE, "A request may have up to 1 MB");
    }
    read(Objects.toString(exchange.getRequestURI().getRawQuery(), ""));
    read(new String(form, UTF_8));
  }

  private void read(String encoded) {
    for (String field : encoded.split("&", -1)) {
      String[] pair = field.split("=", 2);
      if (pair.length == 2) {
        fields.put(URLDecoder.decode(pair[0], UTF_8), URLDecoder.decode(pair[1], UTF_8));
      }
    }
  }

  /** Empty if it was not given. */
  String optional(String name) {
    return fields.getOrDefault(name, "");
  }

  String required(String name) {
    String value = fields.get(name);
    if (value == null) {
      throw new IllegalArgumentException("The request lacks the field '" + name + "'");
    }
    return value;
  }

  /** A field in {@link Printable} form. */
  byte[] bytes(String name) {
    return Printable.parse(required(name));
  }

  String namespace() {
    return fields.getOrDefault("namespace", Login.USUAL.namespace());
  }

  /** A store whose recipes cannot write. */
  Cinnabar store() {
    return login.store(new Login.Scope(database(), namespace(), false));
  }

  Cinnabar storeToChange() {
    return login.store(new Login.Scope(database(), namespace(), true));
  }

  Examination examination() {
    return login.examination(database());
  }

  private int database() {
    String number = optional("db");
    if (!number.matches("\\d{0,9}")) {
      throw new IllegalArgumentException("db is '%.40s', but must be a number".formatted(number));
    }
    return number.isEmpty() ? -1 : Integer.parseInt(number);
  }
}
