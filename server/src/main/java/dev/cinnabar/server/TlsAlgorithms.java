package dev.cinnabar.server;

import dev.cinnabar.engine.conf.TlsSettings;
import dev.cinnabar.engine.config.Setting;
import io.netty.handler.ssl.CipherSuiteConverter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Picks protocols and ciphers, by OpenSSL's names, from those that the JDK holds to be safe. */
final class TlsAlgorithms {
  private static final List<String> PROTOCOLS = List.of("TLSv1.3", "TLSv1.2");
  private static final Set<String> EVERYTHING = Set.of("DEFAULT", "HIGH", "ALL");

  /** Groups that are often excluded, and of which the JDK enables nothing. */
  private static final Set<String> WEAK =
      Set.of("aNULL eNULL NULL EXPORT EXP LOW MEDIUM DES 3DES RC4 MD5 PSK SRP ADH".split(" ", -1));

  private TlsAlgorithms() {}

  static String[] protocols(Setting<String> setting) {
    List<String> chosen = new ArrayList<>();
    for (String word : words(setting)) {
      chosen.add(
          PROTOCOLS.stream()
              .filter(word::equalsIgnoreCase)
              .findFirst()
              .orElseThrow(() -> unknown(setting, word, "Use TLSv1.2, TLSv1.3 or both")));
    }
    return (chosen.isEmpty() ? PROTOCOLS : chosen).toArray(String[]::new);
  }

  /** Only the suites from before TLS 1.3 name a key exchange, and so have "WITH" in their names. */
  static String[] ciphers(TlsSettings settings, String[] enabled) {
    List<String> older = Stream.of(enabled).filter(name -> name.contains("_WITH_")).toList();
    List<String> newer = Stream.of(enabled).filter(name -> !older.contains(name)).toList();
    return Stream.concat(
            choose(settings.cipherSuites, newer).stream(), choose(settings.ciphers, older).stream())
        .toArray(String[]::new);
  }

  private static List<String> choose(Setting<String> setting, List<String> available) {
    Set<String> chosen = new LinkedHashSet<>(setting.get().isBlank() ? available : List.of());
    List<String> excluded = new ArrayList<>();
    for (String word : words(setting)) {
      if (!word.startsWith("!")) {
        chosen.addAll(named(setting, word, available));
      } else if (!WEAK.contains(word.substring(1))) {
        excluded.addAll(named(setting, word.substring(1), available));
      }
    }
    excluded.forEach(chosen::remove);
    if (chosen.isEmpty()) {
      throw new IllegalArgumentException(setting.name() + " leaves no cipher");
    }
    return List.copyOf(chosen);
  }

  private static List<String> named(Setting<String> setting, String word, List<String> available) {
    List<String> found =
        available.stream()
            .filter(
                name ->
                    EVERYTHING.contains(word)
                        || word.equals(name)
                        || word.equals(CipherSuiteConverter.toOpenSsl(name, false)))
            .toList();
    if (found.isEmpty()) {
      throw unknown(setting, word, "Name each cipher, such as " + available.get(0));
    }
    return found;
  }

  private static List<String> words(Setting<String> setting) {
    return Arrays.stream(setting.get().split("[:, ]")).filter(word -> !word.isEmpty()).toList();
  }

  private static IllegalArgumentException unknown(Setting<?> setting, String word, String advice) {
    return new IllegalArgumentException(
        "Cinnabar does not support '" + word + "' in " + setting.name() + ". " + advice);
  }
}
