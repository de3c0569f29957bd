package dev.cinnabar.analytics;

import java.util.Locale;
import java.util.TimeZone;

/** The JVM's defaults at their least usual: 14 hours ahead, with other years and other digits. */
final class FarAwayJvm {
  private FarAwayJvm() {}

  static void run(Runnable work) {
    TimeZone zone = TimeZone.getDefault();
    Locale locale = Locale.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Kiritimati"));
      Locale.setDefault(Locale.forLanguageTag("th-TH-u-ca-buddhist-nu-thai"));
      work.run();
    } finally {
      TimeZone.setDefault(zone);
      Locale.setDefault(locale);
    }
  }
}
