package dev.cinnabar.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/**
 * Headless Chromium, from the {@code chromium} and {@code chromedriver} on the path. It downloads
 * nothing. A module that uses it needs {@code selenium-chrome-driver} for its tests.
 */
public final class Browser {
  /** Selenium warns that it lacks this browser's DevTools protocol, which no test speaks. */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  private Browser() {}

  /** Starts a browser with a new, empty profile. End it with {@code quit}. */
  public static ChromeDriver start() {
    SELENIUM.setLevel(Level.SEVERE);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--window-size=1280,900",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      // Chromium's sandbox refuses to start as root.
      options.addArguments("--no-sandbox");
    }
    ChromeDriverService driver =
        new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build();
    return new ChromeDriver(driver, options);
  }

  private static File onPath(String program) {
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
    return Arrays.stream(path.split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException(program + " is not on PATH: scripts/test installs it"))
        .toFile();
  }
}
