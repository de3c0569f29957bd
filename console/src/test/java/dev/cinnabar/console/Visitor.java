package dev.cinnabar.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;

/** Sends requests to a console with any headers, which the JDK's own client would not allow. */
record Visitor(URI console, Map<String, String> headers) {
  private static final ObjectMapper JSON = new ObjectMapper();

  record Answer(int status, String head, String body) {
    JsonNode json() {
      assertThat(status).as(body).isEqualTo(200);
      try {
        return JSON.readTree(body);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static Visitor of(WebConsole console) {
    URI address = URI.create(console.address());
    return new Visitor(address, Map.of("Host", address.getAuthority()));
  }

  Visitor with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new Visitor(console, more);
  }

  Visitor as(String user, String password) {
    byte[] pair = (user + ":" + password).getBytes(UTF_8);
    return with("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
  }

  /** The fields are names and values in turn. */
  Answer get(String path, String... fields) {
    return send("GET " + path + "?" + form(fields), "");
  }

  Answer post(String path, String... fields) {
    return send("POST " + path, form(fields));
  }

  String run(String line) {
    return post("/api/command", "line", line).json().get("text").asText();
  }

  private static String form(String... fields) {
    StringJoiner form = new StringJoiner("&");
    for (int i = 0; i < fields.length; i += 2) {
      form.add(fields[i] + "=" + URLEncoder.encode(fields[i + 1], UTF_8));
    }
    return form.toString();
  }

  private Answer send(String start, String body) {
    StringBuilder request = new StringBuilder(start + " HTTP/1.1\r\nConnection: close\r\n");
    headers.forEach((name, value) -> request.append(name + ": " + value + "\r\n"));
    request.append("Content-Length: " + body.length() + "\r\n\r\n" + body);
    try (Socket socket = new Socket(console.getHost(), console.getPort())) {
      socket.getOutputStream().write(request.toString().getBytes(UTF_8));
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
